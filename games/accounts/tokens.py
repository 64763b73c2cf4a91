"""API tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import secrets

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.accounts.models import ApiToken, Player
from games.identifiers import digest
from games.plumbing import changes
from games.plumbing.prepared import prepared
from games.values.refusals import invalid

MOST_TOKENS = 50


def issue_token(
    player: Player, *, name: str = "", scope: str = ApiToken.Scope.PLAY, seed: bytes = b""
) -> tuple[ApiToken, str]:
    """At the limit, an unnamed token (a sign-in's) replaces the least recently used such one."""
    secret = _secret(seed or secrets.token_bytes(32))
    if made := player.tokens.filter(digest=digest(secret)).first():
        return made, secret
    if player.tokens.count() >= MOST_TOKENS:
        stalest = (
            None if name else player.tokens.filter(name="").order_by("last_used", "pk").first()
        )
        if stalest is None:
            detail = _("You can have %(most)d tokens at most. Revoke one first.")
            raise invalid("name", detail % {"most": MOST_TOKENS})
        stalest.delete()
    facts = {"player": player, "name": name, "scope": scope}
    return ApiToken.objects.get_or_create(facts, digest=digest(secret))[0], secret


def live_secret(player: Player, seed: bytes) -> str | None:
    """The secret of the token that was issued from this seed, unless it has been revoked."""
    return _secret(seed) if player.tokens.filter(digest=digest(_secret(seed))).exists() else None


def _secret(seed: bytes) -> str:
    return f"dudo_{urlsafe_base64_encode(seed)}"


def find_token(secret: str) -> ApiToken | None:
    token, today = next(iter(_live_token(digest(secret))), None), timezone.now().date()
    if token and token.last_used != today:
        ApiToken.objects.filter(pk=token.pk).update(last_used=today)
        token.player.note_visit()
    return token


@prepared
def _live_token(hashed: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(digest=hashed, player__is_active=True).select_related("player")


def revoke(player: Player, token_id: int) -> None:
    player.tokens.filter(pk=token_id).delete()
    changes.hang_up_on(player.public_id)
