"""Whatever people do, in whatever order, a timed game that they then abandon comes to an end."""

from random import Random

import pytest

from games.actions.upkeep import integrity
from games.models import Game
from tests.support.api import at, quick_move, spoken, start_game

# 400 is a holiday that is too long, and 429 a nudge that is too soon.
ACCEPTED_OR_REFUSED = (200, 400, 409, 429)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("pace", ["two_weeks", "one_week"])
def test_no_mix_of_absences_plans_and_moves_leaves_a_game_stuck(wait, ana, beto, cleo, pace, seed):
    chance, players = Random(seed), [ana, beto, cleo]
    ana.ok("PATCH", "/me/", {"time_zone": "Europe/Madrid"})
    game = start_game(*players, pace=pace)
    for _ in range(50):
        player = chance.choice(players)
        seen = player.see(game)
        if seen["status"] != "playing":
            break
        move = spoken(quick_move(seen)) if seen["you"]["legal"] else {"type": "dudo"}
        plan = {"round": seen["round"]["number"], "otherwise": "dudo"}
        deeds = {
            ("POST", at(game, "moves")): ({"version": seen["version"], **move}, 3),
            ("PUT", at(game, "plan")): (plan, 2),
            ("DELETE", at(game, "plan")): ({}, 1),
            ("POST", at(game, "back")): ({}, 2),
            ("POST", at(game, "nudge")): ({}, 1),
            ("POST", at(game, "resign")): ({}, 0.2),
            ("PUT", "/me/holiday/"): ({"days": chance.randint(1, 4)}, 2),
            ("DELETE", "/me/holiday/"): ({}, 1),
        }
        [deed] = chance.choices(list(deeds), [weight for _, weight in deeds.values()])
        answer = player.request(*deed, deeds[deed][0])
        assert answer.status_code in ACCEPTED_OR_REFUSED, (deed, answer.content)
        assert Game.objects.get().status != "playing" or Game.objects.get().due_at
        wait(seconds=chance.choice([0, 0, 60, 3600, 50_000, 130_000]))
    for _ in range(40):
        wait(days=10)
    assert ana.see(game)["status"] in ("finished", "cancelled")
    assert integrity.fault_in(game["id"]) == ""
