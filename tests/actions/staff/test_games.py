"""What a moderator can do to a game."""

import pytest

from games.accounts.models import Player
from games.moderation.models import AuditEntry
from tests.support.api import spoken, start_game
from tests.support.pages import Visitor
from tests.support.staff import Staff, row_of


def story(player, game):
    return Visitor.signed_in_as(player).open_table(game).text("#story")


def test_a_paused_game_takes_no_move_and_loses_no_time(mod, wait, ana, beto, game):
    wait(hours=4)
    assert mod.do("game", game["id"], "pause") == ""
    assert ana.see(game)["you"]["legal"] is None
    assert ana.cannot(game, "moves", version=game["version"], **spoken("2x2")) == "409 wrong_status"
    ana.do(game, "back")
    wait(days=200)
    assert mod.do("game", game["id"], "resume") == ""
    assert ana.see(game)["round"]["deadline"].startswith("2027-07-24T12:00")
    assert "A moderator has paused this game. Play resumes." in story(beto, game)
    assert ana.do(game, "moves", version=game["version"], **spoken("2x2"))


def test_an_extension_outlasts_a_pause(mod, wait, ana, game):
    mod.do("game", game["id"], "extend", hours=48)
    extended = ana.see(game)["round"]["deadline"]
    for deed in ("pause", "resume"):
        assert mod.do("game", game["id"], deed) == ""
    assert ana.see(game)["round"]["deadline"] == extended


def test_a_deadline_is_extended(mod, wait, ana, beto, game):
    mod.do("game", game["id"], "extend", hours=48)
    wait(hours=71)
    assert (ana.see(game)["version"], ana.notices()[-1]) == (game["version"], "final_warning")
    assert "A moderator gave Ana 2 days more." in story(beto, game)


def test_a_player_is_removed_and_told_why(mod, ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    assert mod.do("game", game["id"], "remove", "Stalling", player=row_of(ana).pk) == ""
    assert ana.get("/notifications/")["results"][0]["text"].endswith("Ana's table: Stalling")
    assert beto.see(game)["you"]["legal"]
    assert "no longer in this game" in mod.do("game", game["id"], "remove", player=row_of(ana).pk)


@pytest.mark.parametrize("deed", ["pause", "extend", "remove", "cancel"])
def test_only_the_owner_can_act_on_a_game_that_they_sit_in(ana, beto, game, deed):
    seated = Staff.moderator("ana", ana)
    fields = {"hours": 1, "player": row_of(beto).pk}
    assert "You sit at this table" in seated.do("game", game["id"], deed, **fields)
    assert not AuditEntry.objects.filter(staff="ana").exists()
    Player.objects.filter(username="ana").update(is_superuser=True)
    assert seated.do("game", game["id"], deed, "My server", **fields) == ""
    entry = AuditEntry.objects.get(staff="ana")
    assert (entry.game, "My server" in entry.reason) == (game["id"], True)
