"""What a new host is offered: no link that cannot work, and a summary for the family's chat."""

from urllib.parse import parse_qs, urlsplit

import pytest

from games.plumbing import links
from tests.support.api import at, start_game
from tests.support.clubs import make_club, of, start_season
from tests.support.pages import Visitor


def shared(visitor, label="summary"):
    found = [each for each in visitor.page.select("a.tell") if label in each.text]
    return [parse_qs(urlsplit(each["href"]).query)["text"][0] for each in found]


def at_localhost(player):
    visitor = Visitor.signed_in_as(player)
    visitor.client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    return visitor


def test_a_site_that_only_this_machine_reaches_offers_no_link(ana, beto, game):
    room, club, visitor = ana.create(), make_club(ana, beto), at_localhost(ana)
    pages = [f"/t/{room['id']}/", f"/tv/{room['invite']}", f"/t/{game['id']}/about/"]
    for page in (*pages, f"/c/{club['id']}/"):
        assert "--lan" in visitor.open(page).text()
        assert not visitor.page.select("a.tell, [data-copy], .way-in")
    assert not shared(at_localhost(beto).open(f"/t/{game['id']}/"))


def test_on_the_home_network_the_link_is_one_that_phones_can_open(ana, monkeypatch):
    monkeypatch.setattr(links, "_origin", "http://192.168.1.5:8000")
    visitor = at_localhost(ana).open(f"/t/{(room := ana.create())['id']}/")
    assert visitor.values("#invite") == [f"http://192.168.1.5:8000/join/{room['invite']}"]
    assert "only on this Wi-Fi" in visitor.text()


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("machine", "localhost dudo.localhost 127.0.0.2 [::1] 0.0.0.0"),
        ("home", "192.168.1.5 100.101.1.2 [fd00::1] attic attic.local"),
        ("anywhere", "dudo.example.org 8.8.8.8 notlocalhost.org"),
    ],
)
def test_who_can_open_a_link(reach, hosts):
    assert {links.reach_of(f"http://{host}:8000/") for host in hosts.split()} == {reach}


def test_a_tables_summary_says_who_is_waited_for_and_what_happened_today(wait, ana, beto):
    game = start_game(ana, beto, name="Sunday", clock={"turn_seconds": None})
    ana.move(game, "10x1")
    beto.move(game, "dudo")
    summary = beto.get(at(game, "summary"))
    waiting, happened, dice = summary["text"].splitlines()
    assert (waiting, dice) == ("Sunday: Waiting for Ana.", "Dice: Ana 4, Beto 5.")
    assert "Ana bid too high" in happened
    assert shared(Visitor.signed_in_as(beto).open(f"/t/{game['id']}/")) == [
        f"{summary['text']} {summary['link']}"
    ]
    assert "You are watching" in Visitor().open(summary["link"]).text()
    wait(days=1, seconds=1)
    assert beto.get(at(game, "summary"))["text"].splitlines() == [waiting, dice]


def test_a_clubs_summary_counts_cups_and_keeps_the_clubs_link_back(ana, beto):
    club = make_club(ana, beto)
    start_season(ana, club, pace="all_at_once")
    summary = ana.get(of(club, "summary"))
    assert summary["text"].splitlines()[1].count("(8 cups)") == 2
    assert club["invite"] not in summary["link"]
    assert "Leg 1, table 1" in Visitor().open(summary["link"]).text()
    assert "Your table" in Visitor.signed_in_as(beto).open(summary["link"]).text()
    for page in (f"/c/{club['id']}/", "/notices/start/"):
        assert shared(Visitor.signed_in_as(ana).open(page))[0].startswith(summary["text"])


def test_before_any_season_a_clubs_summary_tells_an_outsider_how_to_get_in(ana):
    club = make_club(ana)
    page = Visitor().open(ana.get(of(club, "summary"))["link"])
    assert "Open the club's own link" in page.text()
    assert club["invite"] not in str(page.page)
