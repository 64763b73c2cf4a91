"""A verdict on a name falls on that name, as it stood, and on whoever wrote it."""

import pytest

from games.moderation.models import Report, Sanction
from games.values.lookalikes import carries
from tests.support.api import Api, at, seat_everyone, start_game
from tests.support.clubs import make_club, of
from tests.support.pages import Visitor


def uphold(mod, verdict="reset_name", **fields):
    report = Report.objects.latest("pk").pk
    preview = mod.preview("report", report, "resolve", verdict=verdict, days=1, **fields)
    assert preview.confirm() is None
    return preview


def told(player):
    return [each["text"] for each in player.get("/notifications/")["results"]]


def name_of(player):
    return player.get("/me/")["name"]


@pytest.fixture
def club(ana, beto, cleo):
    """Ana founded it, and Beto named it."""
    club = make_club(ana, beto, cleo)
    ana.ok("PATCH", of(club, "members", beto.id), {"organiser": True})
    beto.ok("PATCH", of(club), {"name": "Rude club"})
    return club


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        *((text, "Rude Name", True) for text in ("Rude Name.", "R.u.d.e-name", "RudeName")),
        *((text, "Rude Name", True) for text in ("¡Rude Name!", "Rude Name1", "Ru🎲de Náme")),
        *((text, "Al", True) for text in ("Al's table", "Mesa de AL", "A1")),
        *((text, "Al", False) for text in ("Final", "Alba's table", "A la mesa", "")),
        ("Ana's table", "Ana 🖕", False),
        ("🖕️.", "🖕", True),
        ("笨蛋的桌子", "笨蛋", True),
        ("Ana", "!!!", False),
        ("!!!'s table", "!!!", True),
        ("Ana", "", False),
    ],
)
def test_a_name_is_carried_as_whole_words_however_it_is_dressed(text, name, expected):
    assert carries(text, name) is expected


def test_a_clubs_name_falls_on_its_author_and_on_no_other_name(club, mod, ana, beto, cleo):
    table = beto.create(name="Beto's own")
    page = Visitor.signed_in_as(cleo).open(f"/c/{club['id']}/members/")
    page.follow("Report the club's name").press("Send the report", reason="Rude")
    assert "The club “Rude club” becomes “Club”." in uphold(mod).changes
    assert (cleo.get(of(club))["name"], beto.see(table)["name"]) == ("Club", "Beto's own")
    assert (name_of(ana), name_of(beto), ana.get("/me/sanctions/")["results"]) == (
        "Ana",
        "Beto",
        [],
    )
    assert told(beto)[0] == "A moderator reset “Rude club”, your name for a club: Because"
    assert told(ana)[0] == "A moderator reset the name of your club"


def test_a_club_that_is_reset_from_its_page_cannot_take_the_name_again(club, mod, ana, beto):
    assert mod.preview("club", club["id"], "rename").confirm() is None
    assert (ana.notices()[-1], beto.notices()[-1]) == ("name_reset", "sanction")
    for organiser in (ana, beto):
        assert organiser.refused("PATCH", of(club), {"name": "Rude club."}) == "400 invalid"
    assert beto.refused("POST", "/clubs/", {"name": "rude-club"}) == "400 invalid"
    assert ana.ok("PATCH", of(club), {"name": "Kind club"})


@pytest.mark.parametrize("reported", ["before", "after"])
def test_a_name_that_outlives_its_author_can_be_reported(club, mod, ana, beto, cleo, reported):
    if reported == "after":
        beto.ok("DELETE", "/me/")
    cleo.ok("POST", of(club, "reports"), {"about": "club_name", "reason": "Rude"})
    if reported == "before":
        beto.ok("DELETE", "/me/")
    report = Report.objects.get()
    assert "Beto" not in repr(report.evidence)
    assert "someone gone" in mod.read(f"/admin/moderation/report/{report.pk}/change/")
    assert mod.do("report", report.pk, "resolve", verdict="ban")
    assert "nobody's record" in uphold(mod).stays
    assert (cleo.get(of(club))["name"], cleo.notices()[-1]) == ("Club", "report_upheld")
    assert ana.refused("PATCH", of(club), {"name": "Rude club"}) == "400 invalid"
    assert mod.do("report", report.pk, "undo") == ""
    assert cleo.get(of(club))["name"] == "Rude club"


def test_a_new_name_is_spared_and_the_reported_one_is_ruled_out(mod, ana, beto, game):
    beto.do(game, "reports", player=ana.id, about="player_name", reason="Rude")
    ana.ok("PATCH", "/me/", {"name": "Eva"})
    assert "Their own name, “Eva”, stays." in uphold(mod).stays
    assert (name_of(ana), beto.see(game)["name"]) == ("Eva", "Table")
    assert told(ana)[0] == "A moderator ruled out “Ana”, a name that you used: Because"
    assert ana.refused("PATCH", "/me/", {"name": "Ana."}) == "400 invalid"


def test_a_full_stop_before_the_verdict_escapes_nothing(mod, ana, beto, game):
    ana.do(game, "reports", player=beto.id, about="name", reason="Rude")
    beto.ok("PATCH", "/me/", {"name": "Beto."})
    uphold(mod)
    assert name_of(beto) == "Guest"


def test_a_clubs_new_name_is_spared(club, mod, ana, cleo):
    cleo.ok("POST", of(club, "reports"), {"about": "club_name", "reason": "Rude"})
    ana.ok("PATCH", of(club), {"name": "Kind club"})
    assert "no longer called “Rude club”" in uphold(mod).stays
    assert (cleo.get(of(club))["name"], Sanction.objects.get().player.name) == ("Kind club", "Beto")


def test_each_new_name_can_be_reported_while_the_last_report_is_open(ana, beto, game):
    for name in ("Rude", "Rude", "Ruder"):
        beto.ok("PATCH", "/me/", {"name": name})
        ana.do(game, "reports", player=beto.id, about="player_name", reason="Rude")
    assert sorted(each.evidence["name"] for each in Report.objects.all()) == ["Rude", "Ruder"]


def test_a_short_name_is_not_found_inside_other_words(mod):
    al = Api.guest("Al")
    games, club = [al.create(), al.create(name="Final")], make_club(al, name="Los Alba")
    mod.sanction(al, "reset_name")
    assert [al.see(each)["name"] for each in games] == ["Table", "Final"]
    assert al.get(of(club))["name"] == "Los Alba"


@pytest.mark.parametrize("verdict", ["reset_name", "mute", "suspend", "ban"])
def test_a_tables_name_goes_with_its_rematch_and_nothing_else(mod, ana, beto, cleo, verdict):
    game, other = start_game(ana, beto, cleo, name="Rude"), ana.create(name="Kind")
    for loser in (ana, cleo):
        loser.do(game, "resign")
    rematch = beto.do(game, "rematch")
    page = Visitor.signed_in_as(cleo).open_table(rematch)
    page.follow("Report the table's name").press("Send the report", reason="Rude")
    assert "The 2 tables “Rude” become “Table”." in uphold(mod, verdict).changes
    assert [beto.see(each)["name"] for each in (game, rematch)] == ["Table", "Table"]
    assert (name_of(ana), Sanction.objects.get().player.name) == ("Ana", "Ana")
    assert Sanction.objects.get().names == ["Rude"]
    assert verdict == "ban" or ana.see(other)["name"] == "Kind"
    assert "A moderator reset the name of your table" in told(beto)
    assert beto.refused("PATCH", at(rematch), {"name": "Rude!"}) == "400 invalid"


def test_a_ban_lists_the_names_that_it_leaves_or_takes_them_all(mod, ana, beto, cleo):
    game, club = start_game(ana, beto, cleo, name="Rude"), make_club(ana, beto)
    cleo.do(game, "reports", player=ana.id, about="player", reason="Slow")
    preview = mod.preview("report", Report.objects.get().pk, "resolve", verdict="ban")
    assert "These names of theirs stay: “Ana”, “Rude”, “Los Pérez”." in preview.stays
    uphold(mod, "ban", every_name="on")
    assert (name_of(ana), beto.see(game)["name"]) == ("Guest", "Table")
    assert beto.get(of(club))["name"] == "Club"


def test_a_table_is_not_given_a_reset_name_by_default(mod, ana, game):
    assert mod.do("game", game["id"], "rename") == ""
    assert ana.create()["name"] == "Table"


@pytest.mark.parametrize("removal", ["a reset", "a deletion"])
def test_open_pages_let_go_of_a_players_name(mod, ana, beto, cleo, removal):
    over, playing = start_game(ana, beto), start_game(ana, beto, cleo)
    beto.do(over, "resign")
    pages = [Visitor.signed_in_as(ana).open_table(each) for each in (over, playing)]
    if removal == "a reset":
        mod.sanction(beto, "reset_name")
    else:
        beto.ok("DELETE", "/me/")
    assert all("HX-Redirect" in page.poll().headers for page in pages)


def test_an_open_room_lets_go_of_its_clubs_name(club, mod, cleo):
    page = Visitor.signed_in_as(cleo).open_table(cleo.ok("POST", of(club, "tables"), {}))
    mod.do("club", club["id"], "rename")
    assert "HX-Redirect" in page.poll().headers


@pytest.mark.parametrize(
    ("which", "expected"),
    [("player_name", ("Guest", "Rude club", "Guest")), ("club_name", ("Ana", "Club", "Beto"))],
)
def test_a_report_that_does_not_say_which_name_is_settled_by_the_moderator(
    club, mod, ana, cleo, which, expected
):
    cleo.ok("POST", of(club, "reports"), {"player": ana.id, "about": "name", "reason": "Rude"})
    report = Report.objects.get().pk
    assert mod.do("report", report, "resolve", verdict="ban") == "Say which name this is about."
    uphold(mod, which=which)
    assert (
        name_of(ana),
        cleo.get(of(club))["name"],
        Sanction.objects.get().player.name,
    ) == expected


def test_such_a_report_finds_who_wrote_a_table_name_that_has_since_changed(mod, wait, ana, beto):
    game = seat_everyone(ana, beto, cleo := Api.guest("Cleo"), name="Rude")
    ana.do(game, "resign")
    wait(seconds=1)
    cleo.do(game, "reports", player=beto.id, about="name", reason="Rude")
    beto.ok("PATCH", at(game), {"name": "Kind"})
    uphold(mod, which="table_name")
    assert (beto.see(game)["name"], Sanction.objects.get().player.name) == ("Kind", "Ana")


def test_what_cannot_be_reported(mod, ana, beto, game):
    assert ana.cannot(game, "reports", about="table_name", reason="Mine") == "400 invalid"
    assert ana.cannot(game, "reports", about="player_name", reason="Whose?") == "400 invalid"
    assert beto.cannot(game, "reports", about="club_name", reason="No club") == "400 invalid"
    mod.do("game", game["id"], "rename")
    assert beto.cannot(game, "reports", about="table_name", reason="Gone") == "400 invalid"


def test_a_stranger_reports_a_table_from_its_invite(ana, beto):
    page = Visitor.signed_in_as(beto).open(f"/join/{ana.create(name='Rude')['invite']}")
    page.follow("Report the table's name").press("Send the report", reason="Rude")
    assert (Report.objects.get().subject.name, page.status) == ("Ana", 200)
