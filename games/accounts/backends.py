"""Django's own sessions and sign-in, with the two reads that begin every request prepared."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.plumbing.prepared import prepared


class SessionStore(db.SessionStore):
    """Django signs stored sessions with the name of this class, so it must not change."""

    def load(self) -> dict[str, Any]:
        if not (self.session_key and (found := _session(self.session_key, timezone.now()))):
            return super().load()
        session: dict[str, Any] = self.decode(found[0])
        # A stored session may name a backend that has since moved, and Django would sign it out.
        if BACKEND_SESSION_KEY in session:
            session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        return session


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        return next(filter(self.user_can_authenticate, _player(user_id)), None)


@prepared
def _session(key: str, now: datetime) -> QuerySet[Session, str]:
    live = Session.objects.filter(session_key=key, expire_date__gt=now)
    return live.values_list("session_data", flat=True)


@prepared
def _player(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id)
