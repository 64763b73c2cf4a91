"""API tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import secrets

from games.accounts.models import ApiToken, Player
from games.identifiers import digest


def issue_token(player: Player) -> str:
    token = f"dudo_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(player=player, digest=digest(token))
    return token


def player_with_token(token: str) -> Player | None:
    return Player.objects.filter(tokens__digest=digest(token), is_active=True).first()
