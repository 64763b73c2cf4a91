"""Sessions are read by a prepared query, and must behave as Django's own."""

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from tests.support.pages import Visitor


def is_signed_in(visitor):
    return visitor.client.get("/account/").status_code == 200


def test_a_session_that_django_stored_under_its_own_backend_stays_signed_in(ana):
    visitor = Visitor.signed_in_as(ana)
    stored = SessionStore(visitor.client.session.session_key)
    stored[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    stored.save()
    assert is_signed_in(visitor)


def test_an_expired_session_is_signed_out(ana):
    visitor = Visitor.signed_in_as(ana)
    assert is_signed_in(visitor)
    Session.objects.update(expire_date=timezone.now())
    assert not is_signed_in(visitor)
