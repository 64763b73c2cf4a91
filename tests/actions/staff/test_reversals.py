"""A verdict is shown before it is given, and a mistaken one can be undone."""

import pytest

from games.moderation.models import AuditEntry, Report, Sanction
from tests.support.api import Api, at, start_game
from tests.support.clubs import make_club, of
from tests.support.dice import everything_stored
from tests.support.staff import Staff, row_of


def newest(model):
    return model.objects.latest("pk").pk


@pytest.fixture
def report(ana, beto, game):
    said = beto.say(game, "you stink")
    ana.do(game, "reports", player=beto.id, about="message", message=said["id"], reason="Insults")
    return newest(Report)


def test_a_preview_names_each_change_and_makes_none(mod, report, ana, beto, cleo):
    start_game(beto, ana, cleo, name="Three")
    beto.create(name="Alone")
    make_club(beto, cleo)
    mod.read("/admin/")
    before = everything_stored()
    preview = mod.preview("report", report, "resolve", verdict="ban")
    assert everything_stored() == before
    assert "The message “you stink” is hidden." in preview.changes
    for line in (
        "They are taken out of “Ana's table”, and “Ana” wins.",
        "They are taken out of “Three”, and it goes on without them.",
        "They are taken out of “Alone”, and it is called off.",
        "“Cleo” becomes an organiser of “Los Pérez”.",
    ):
        assert line in preview.for_good


def test_a_suspension_warns_of_a_forfeit(mod, ana, beto, game):
    start_game(ana, beto, name="Strict", clock={"turn_seconds": 3600, "on_timeout": "forfeit"})
    preview = mod.preview("player", row_of(beto).pk, "sanction", verdict="suspend", days=2)
    assert "At “Ana's table” the stand-in has their seat" in preview.for_good
    assert "At “Strict” their clock runs on" in preview.for_good


def test_nothing_is_done_that_the_preview_did_not_show(mod, ana, game):
    preview = mod.preview("player", row_of(ana).pk, "sanction", verdict="reset_name")
    ana.ok("PATCH", "/me/", {"name": "Eva"})
    again = preview.confirm()
    assert "The player “Eva” becomes “Guest”." in again.changes
    assert (ana.get("/me/")["name"], Sanction.objects.count()) == ("Eva", 0)
    assert (again.confirm(), again.confirm(), Sanction.objects.count()) == (None, None, 1)


@pytest.mark.parametrize(
    "verdict", ["warn", "hide_message", "reset_name", "mute", "suspend", "ban"]
)
def test_undoing_puts_back_what_it_can_and_opens_the_report(mod, report, ana, beto, game, verdict):
    mod.do("report", report, "resolve", verdict=verdict, days=1)
    preview = mod.preview("report", report, "undo")
    assert ("games that they were taken out of" in preview.for_good) == (verdict == "ban")
    assert preview.confirm() is None
    assert (beto.get("/me/")["name"], len(ana.get(at(game, "chat"))["results"])) == ("Beto", 1)
    assert beto.create(name="Beto is back")
    assert (ana.notices()[-1], beto.notices()[-1]) == ("report_reopened", "sanction_undone")
    [undone] = beto.get("/me/sanctions/")["results"]
    assert (bool(undone["undone_at"]), undone["in_force"]) == (True, False)
    assert AuditEntry.objects.latest("pk").action == f"undo_{verdict}"
    assert "already been undone" in mod.do("sanction", newest(Sanction), "undo")
    assert mod.do("report", report, "resolve", verdict="dismiss") == ""


def test_a_dismissal_can_be_undone_but_not_by_its_reporter(mod, report, ana):
    assert mod.do("report", report, "undo") == "This report is open."
    mod.do("report", report, "resolve", verdict="dismiss")
    assert "another moderator" in Staff.moderator("ana", ana).do("report", report, "undo")
    assert mod.do("report", report, "undo") == ""
    assert "1 Open reports" in mod.read("/admin/")


def test_undoing_keeps_a_newer_name_and_gives_a_club_back_its_author(mod, ana, beto, game):
    club = make_club(ana, beto, name="Club de Ana")
    mod.sanction(ana, "reset_name")
    ana.ok("PATCH", "/me/", {"name": "Eva"})
    preview = mod.preview("sanction", newest(Sanction), "undo")
    assert "The player “Ana” has a newer name, which stays." in preview.stays
    preview.confirm()
    assert (ana.get("/me/")["name"], ana.see(game)["name"]) == ("Eva", "Ana's table")
    assert (beto.get(of(club))["name"], beto.notices()[-1]) == ("Club de Ana", "name_restored")
    beto.ok("POST", of(club, "reports"), {"about": "club_name", "reason": "Rude"})
    assert Report.objects.get().subject == row_of(ana)


@pytest.mark.parametrize("order", [1, -1])
def test_what_two_sanctions_took_comes_back_with_the_last(mod, ana, beto, cleo, order):
    game = start_game(ana, beto, cleo, name="Rude")
    said = ana.say(game, "boo")["id"]
    for reporter in (beto, cleo):
        reporter.do(game, "reports", about="table_name", reason="Rude")
        reporter.do(game, "reports", player=ana.id, about="message", message=said, reason="Rude")
    reports = list(Report.objects.order_by("pk").values_list("pk", flat=True))
    for report in reports:
        mod.do("report", report, "resolve", verdict="mute", days=1)
    reports = reports[::order]
    for pair, expected in ((reports[:2], ("Table", 0)), (reports[2:], ("Rude", 1))):
        assert [mod.do("report", report, "undo") for report in pair] == ["", ""]
        assert (beto.see(game)["name"], len(beto.get(at(game, "chat"))["results"])) == expected


def test_undoing_a_merged_guests_reset_leaves_the_accounts_name(mod, ana):
    mod.sanction(guest := Api.guest("Rude"), "reset_name")
    ana.ok("POST", "/me/merge/", {"token": guest.token})
    assert mod.do("sanction", newest(Sanction), "undo") == ""
    assert (ana.get("/me/")["name"], row_of(guest).name) == ("Ana", "Guest")


def test_the_audit_log_is_searched_by_reason_club_and_a_name_that_has_gone(mod, ana, beto):
    def found(words):
        listing = mod.client.get("/admin/moderation/auditentry/", {"q": words})
        return [each.action for each in listing.context["cl"].result_list]

    club, other = make_club(ana, beto), make_club(beto, ana, name="Vecinos")
    mod.do("club", club["id"], "rename", "A slur")
    mod.do("club", other["id"], "appoint", player=row_of(ana).pk)
    for words in ("slur", "pérez", club["id"], "mod reset name"):
        assert found(words) == ["reset_name"], words
    assert found("vecinos") == ["add_organiser"]
    ana.ok("DELETE", "/me/")
    assert (found("pérez"), found(ana.id)) == ([], ["add_organiser", "reset_name"])
