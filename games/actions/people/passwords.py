"""A password, for those who would rather not wait for a mailed code."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.accounts.addresses import address_of, as_meant
from games.accounts.models import Player
from games.actions.people import browsers
from games.identifiers import digest
from games.plumbing import limits
from games.values.refusals import Code, RefusedError, invalid

LONGEST = 200


def set_password(player: Player, password: str | None, *, keep_session: str | None = None) -> None:
    """Sets or removes the password, and signs out other browsers in case the old one leaked."""
    if player.is_staff:
        # Staff use this password for admin too, so a playing session must not be able to set it.
        raise invalid("password", _("Staff get a new password from whoever runs this server."))
    if password is None:
        player.set_unusable_password()
    elif address_of(player) is None:
        raise invalid("password", _("Add an email address first, to sign in with."))
    else:
        try:
            validate_password(password, player)
        except ValidationError as error:
            raise invalid("password", " ".join(error.messages)) from None
        player.set_password(password)
    player.save(update_fields=["password"])
    browsers.sign_out(player, player.browsers.exclude(session_key=keep_session or ""))


def player_with_password(email: str, password: str, *, address: str) -> Player:
    email = as_meant(email)
    guessed_at = digest(email)
    limits.WRONG_PASSWORDS.refuse_if_spent(address)
    limits.GUESSES_AT_AN_ACCOUNT.refuse_if_spent(guessed_at)
    owners = Player.objects.filter(emailaddress__email=email, emailaddress__verified=True)
    player = owners.filter(is_active=True).first()
    if player and player.has_usable_password():
        if player.check_password(password):
            return player
    else:
        # Takes as long as a real check, so that the time does not say who has an account.
        Player().set_password(password)
    limits.WRONG_PASSWORDS.spend(address)
    limits.GUESSES_AT_AN_ACCOUNT.spend(guessed_at)
    detail = _(
        "That address and password do not match. You can sign in with a mailed code instead."
    )
    raise RefusedError(Code.INVALID, detail, errors={"password": [detail]})
