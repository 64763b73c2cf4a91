from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from games.accounts.models import ApiToken, Player
from games.accounts.tokens import find_token
from games.accounts.voices import voice_of
from games.plumbing import limits
from games.values.refusals import Code, RefusedError
from games.wording import voice


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, ApiToken]:
        scheme, _space, token = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            detail = _("Send 'Authorization: Bearer <token>'. POST /api/v1/guests/ gives a token.")
            raise RefusedError(Code.NOT_AUTHENTICATED, detail)
        found = find_token(token.strip())
        if found is None:
            limits.BAD_TOKENS.spend(limits.ip_of(request))
            raise RefusedError(Code.NOT_AUTHENTICATED, _("That token is not valid."))
        voice.adopt(voice_of(found.player))
        if found.scope == ApiToken.Scope.READ and request.method not in SAFE_METHODS:
            raise RefusedError(Code.FORBIDDEN, _("This token can only read."))
        return found.player, found
