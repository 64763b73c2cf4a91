"""Who keeps a name when two look alike."""

from tests.support.api import start_game
from tests.support.clubs import make_club, of
from tests.support.pages import Visitor


def test_whoever_takes_anothers_name_is_the_one_who_is_numbered(ana, beto):
    game, club = start_game(ana, beto), make_club(ana, beto)
    ana.ok("PATCH", "/me/", {"name": "Beto"})
    beto.ok("PATCH", "/me/", {"name": "Beto", "language": "en"})
    visitor = Visitor.signed_in_as(beto)
    assert visitor.open_table(game).text("#seats .me b") == "Beto"
    assert visitor.text("#seats li:not(.me) b") == "(2) Beto"
    assert [each["name"] for each in beto.get(of(club))["members"]] == ["(2) Beto", "Beto"]


def test_an_old_rename_does_not_lose_the_name_to_a_newcomer(ana, beto):
    ana.ok("PATCH", "/me/", {"name": "Beto"})
    game, club = start_game(ana, beto), make_club(ana, beto)
    assert Visitor.signed_in_as(ana).open_table(game).text("#seats .me b") == "Beto"
    assert [each["name"] for each in beto.get(of(club))["members"]] == ["Beto", "(2) Beto"]
