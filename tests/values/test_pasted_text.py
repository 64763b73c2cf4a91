"""Text as people paste it gives the same result as clean text."""

import unicodedata
from unittest.mock import Mock

import pytest
from django.core.exceptions import ValidationError

from games.values import names
from games.values.lookalikes import told_apart
from games.values.names import clean_name
from tests.support.api import Api


def test_invisible_marks_are_dropped(ana, game):
    assert Api.guest("\u202aAna María\u202c").name == "Ana María"
    assert ana.say(game, "hola \u2068@Beto\u2069")["text"] == "hola @Beto"


@pytest.mark.parametrize("names", [("ปู", "ปี"), ("राम", "रमा"), ("Ana", "Ena"), ("はな", "ばな")])
def test_names_that_differ_are_not_numbered(names):
    assert told_apart(names) == list(names)


@pytest.mark.parametrize("double", ["ANÁ", "\u0410n\u0430", "\u0391na", "\uff21na", "\u13aana"])
def test_names_that_look_alike_are(double):
    assert told_apart(["Ana", double]) == ["Ana", f"(2) {double}"]


@pytest.mark.parametrize("tail", ["?utm_source=x", "#top", "/", ").", "?a=1&b=2#c", " join us"])
def test_an_invite_link_works_whatever_follows_it(ana, beto, tail):
    game = ana.create()
    link = f"https://dudo.example.org/join/{game['invite']}{tail}"
    assert beto.do(game, "join", invite=link)["you"]["seat"] == 1


def test_what_cannot_fit_is_refused_without_being_composed(monkeypatch):
    """Composing a long run of accents takes quadratic time."""
    monkeypatch.setattr("games.values.names.unicodedata", Mock(category=unicodedata.category))
    with pytest.raises(ValidationError, match="40 characters at most"):
        clean_name("a" + "\u0301\u0323" * 15_000, max_length=40)
    names.unicodedata.normalize.assert_not_called()
