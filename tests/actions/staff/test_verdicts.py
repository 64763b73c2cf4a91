"""The queue of reports, and sanctions."""

import pytest

from games.accounts.models import Player
from games.moderation.models import AuditEntry, Report, Sanction
from tests.support.api import Api, at, seat_everyone, start_game
from tests.support.pages import Visitor
from tests.support.staff import Staff

QUEUE = "/admin/moderation/report/"


@pytest.fixture
def report(wait, ana, beto, game):
    said = beto.say(game, "you <b>stink</b>")
    ana.do(game, "reports", player=beto.id, about="message", message=said["id"], reason="Insults")
    return Report.objects.get().pk


def last_told(player):
    return player.get("/notifications/")["results"][0]["text"]


def test_the_queue_is_oldest_first_with_evidence_and_history(mod, wait, report, ana, beto, game):
    wait(minutes=1)
    beto.do(game, "reports", player=ana.id, about="name", reason="Tit for tat")
    mod.sanction(beto, "warn", reason="Earlier trouble")
    assert mod.client.get(QUEUE).context["cl"].result_list[0].pk == report
    page = mod.read(f"{QUEUE}{report}/change/")
    for words in ("Insults", "Beto (reported) you <b>stink</b>", "Earlier trouble"):
        assert words in page
    assert mod.do("report", report, "resolve", verdict="dismiss") == ""
    assert len(mod.client.get(QUEUE).context["cl"].result_list) == 1
    assert "already been resolved" in mod.do("report", report, "resolve", verdict="ban")


@pytest.mark.parametrize(
    ("verdict", "told"),
    [
        ("warn", "A moderator warns you: Be kind"),
        ("hide_message", "A moderator hid one of your messages: Be kind"),
        ("reset_name", "A moderator reset your name: Be kind"),
        ("mute", "A moderator muted you until Wed 6 Jan, 12:00 UTC: Be kind"),
        ("suspend", "A moderator suspended you until Wed 6 Jan, 12:00 UTC: Be kind"),
        ("ban", "A moderator banned you: Be kind"),
    ],
)
def test_one_step_tells_the_player_why_and_the_reporter_how_it_ended(
    mod, report, ana, beto, verdict, told
):
    assert mod.do("report", report, "resolve", "Be kind", verdict=verdict, days=2) == ""
    assert last_told(beto) == told
    assert last_told(ana) == "A moderator has acted on your report. Thank you."
    assert list(
        AuditEntry.objects.filter(staff="mod").values_list("action", flat=True).order_by("pk")
    ) == [
        verdict,
        "resolve_report",
    ]


def test_a_dismissal_tells_only_the_reporter(mod, report, ana, beto):
    mod.do("report", report, "resolve", verdict="dismiss")
    assert (ana.notices()[-1], beto.notices()) == ("report_dismissed", [])


@pytest.mark.parametrize("fields", [{"verdict": "ban", "reason": " "}, {"verdict": "mute"}])
def test_a_verdict_needs_its_reason_and_its_days(mod, report, fields):
    assert mod.do("report", report, "resolve", **fields)
    assert not Sanction.objects.exists()


def test_a_hidden_message_leaves_open_pages_and_can_be_put_back(mod, report, ana, game):
    visitor = Visitor.signed_in_as(ana).open_table(game)
    mod.do("report", report, "resolve", verdict="hide_message")
    assert visitor.poll()["HX-Redirect"]
    assert "stink" not in visitor.open_table(game).text()
    mod.do("sanction", Sanction.objects.get().pk, "lift")
    assert len(ana.get(at(game, "chat"))["results"]) == 1


def test_a_reset_name_leaves_the_tables_named_after_it_too(mod, ana, beto, game):
    mod.sanction(ana, "reset_name")
    assert (beto.see(game)["name"], beto.see(game)["seats"][0]["name"]) == ("Table", "Guest")


def test_a_mute_stops_all_writing_but_not_play_and_runs_out(mod, wait, ana):
    game = ana.do(ana.do(ana.create(clock={"turn_seconds": None}), "bots", level="easy"), "start")
    mod.sanction(ana, "mute", days=1)
    assert ana.cannot(game, "chat", taunt="ouch") == "403 forbidden"
    assert ana.refused("PATCH", "/me/", {"name": "Rude"}) == "403 forbidden"
    assert ana.refused("POST", "/games/", {"name": "Rude"}) == "403 forbidden"
    assert "has muted you until" in Visitor.signed_in_as(ana).open_table(game).text()
    assert ana.move(game, "2x2")
    wait(days=1)
    assert ana.say(game, "sorry")


def test_nobody_waits_for_a_suspended_player_who_can_then_come_back(mod, wait, ana, beto, game):
    mod.sanction(ana, "suspend", days=1)
    assert ana.cannot(game, "back") == ana.refused("GET", "/me/stream/") == "403 forbidden"
    assert "suspended you until" in Visitor.signed_in_as(ana).text(".note")
    wait(seconds=0)
    assert beto.see(game)["you"]["legal"]
    wait(days=1)
    assert ana.do(game, "back")["seats"][0]["away"] is False


def test_a_banned_players_games_go_on_without_them(mod, ana, beto, cleo):
    playing, waiting = start_game(ana, beto, cleo), seat_everyone(ana, beto)
    mod.sanction(ana, "ban")
    assert (beto.see(playing)["round"]["turn"], beto.see(playing)["seats"][0]["place"]) == (1, 3)
    assert "A moderator removed Ana." in Visitor.signed_in_as(beto).open_table(playing).text()
    assert (beto.see(waiting)["host"], len(beto.see(waiting)["seats"])) == (0, 1)
    assert ana.refused("POST", "/games/") == "403 forbidden"
    assert mod.do("sanction", Sanction.objects.get().pk, "lift") == ""
    assert ana.notices()[-1] == "sanction_lifted"
    assert ana.create()


def test_lifting_one_sanction_leaves_another(mod, ana, game):
    for days in (9, 1):
        mod.sanction(ana, "mute", days=days)
    mod.do("sanction", Sanction.objects.earliest("pk").pk, "lift")
    assert ana.cannot(game, "chat", text="hi") == "403 forbidden"
    assert [each["in_force"] for each in ana.get("/me/sanctions/")["results"]] == [True, False]


def test_only_the_owner_sanctions_staff_and_that_shuts_them_out_of_admin(mod, ana, beto):
    colleague = Staff.moderator("ana", ana)
    assert "Only the server's owner" in mod.sanction(ana, "warn")
    assert "about you" in colleague.sanction(ana, "warn")
    assert Staff(Player.objects.create_superuser("owner")).sanction(ana, "suspend", days=1) == ""
    assert colleague.sanction(beto, "warn") == "302"


def test_a_moderator_judges_nothing_at_their_own_table(report, ana, beto):
    interested = Staff.moderator("ana", ana)
    assert "You sit at this table" in interested.do("report", report, "resolve", verdict="ban")
    assert "You are playing them" in interested.sanction(beto, "ban")
    assert "Insults" not in Staff.moderator("beto", beto).read(f"{QUEUE}{report}/change/")


def test_a_merge_shakes_off_no_sanction(mod, ana, game):
    mod.sanction(ana, "mute", days=3)
    assert Api.guest("Nueva").refused("POST", "/me/merge/", {"token": ana.token}) == "400 invalid"


def test_a_game_that_starts_during_a_suspension_does_not_wait_either(mod, wait, ana, beto):
    game = seat_everyone(ana, beto, clock={"turn_seconds": None})
    mod.sanction(beto, "suspend", days=30)
    ana.do(game, "start")
    ana.move(game, "2x2")
    wait(seconds=0)
    assert ana.see(game)["you"]["legal"]
