"""Writes this version's fixture: `python -m tests.stored.make`. Never replace a released one.

It is a backup with a game in every state, and what the API said about each at that moment.
"""
# ruff: noqa: E402 - the imports need Django to be set up

import gzip
import json
import os
import tomllib
from datetime import UTC, datetime, timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

import time_machine
from allauth.account.models import EmailAddress
from django.conf import global_settings, settings
from django.core.management import call_command
from django.utils import timezone

from games.actions.clubs import season_steps
from games.actions.upkeep import clock
from games.models import Game, Pulse
from tests.support.api import Api, at, in_turn, play_out, quick_move, seat_everyone, start_game
from tests.support.at_once import deal_at_once, play_all, play_round
from tests.support.clubs import make_club, of, play_the_leg, start_season, tables_of
from tests.support.environment import ROOT
from tests.support.outbox import send_what_is_due
from tests.support.scenes import lose_a_die
from tests.support.staff import Staff, row_of

PASSWORD = "a stored password"


def let_pass(traveller, **span):
    traveller.shift(timedelta(**span))
    Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
    while Game.objects.filter(due_at__lte=timezone.now()).exists():
        clock.sweep()
    send_what_is_due()


def stage(traveller):
    """Gives the players, and the games by their state."""
    everyone = [Api.guest(name) for name in ("Ana", "Iñaki 🎲", "Cleo", "Dora", "Eva")]
    ana, _, cleo, dora, eva = everyone
    two, three, moderator = everyone[:2], everyone[:3], Staff.moderator()
    for player in two:
        address = f"{player.id}@example.org"
        EmailAddress.objects.create(user=row_of(player), email=address, verified=True, primary=True)
    ana.ok("PUT", "/me/password/", {"password": PASSWORD})
    ana.ok("PATCH", "/me/", {"language": "es", "time_zone": "America/Lima"})

    games = {"asleep": start_game(*two, clock={"turn_seconds": 60})}
    games["timed out"] = start_game(*two, clock={"turn_seconds": 60, "on_timeout": "forfeit"})
    for _ in range(5):
        let_pass(traveller, seconds=60)
    games["away"] = start_game(*three, clock={"turn_seconds": 600})
    while not ana.see(games["away"])["seats"][2]["away"]:
        if (mover := in_turn(games["away"], three)[0]) is cleo:
            let_pass(traveller, seconds=600)
        else:
            mover.move(games["away"], quick_move(mover.see(games["away"])))
            let_pass(traveller, seconds=0)

    games["waiting"] = ana.do(seat_everyone(*two, visibility="public"), "bots", level="easy")
    games["cancelled"] = ana.do(ana.create(), "cancel")
    games["finished"] = play_out(start_game(*two, rated=True, rules={"dice": 2}), two)
    games["rematch offered"] = ana.do(games["finished"], "rematch")
    games["untimed"] = start_game(*two, clock={"turn_seconds": None}, preset="perudo")
    games["palifico"] = start_game(*three, preset="strict", rules={"dice": 3})
    lose_a_die(ana, games["palifico"], three)
    games["on holiday"] = start_game(ana, dora)
    dora.ok("PUT", "/me/holiday/", {"days": 7})
    games["held"] = start_game(*two)
    moderator.do("game", games["held"]["id"], "pause")
    games["left by a deleted player"] = start_game(*two, eva)
    eva.ok("DELETE", "/me/")

    games["with a bell"] = belled = start_game(*three, pace="one_week")
    cleo.ok("PUT", at(belled, "plan"), {"round": 1, "style": "bold"})
    cleo.ok("PATCH", "/me/", {"animal": "owl", "colour": "pink"})

    for number in (1, ana.get("/puzzles/today/")["number"]):
        ana.ok("POST", f"/puzzles/{number}/answer/", {"move": "dudo"})

    club = make_club(*three)
    ana.ok("POST", of(club, "feeds"), {"service": "json", "address": "http://127.0.0.1:1/feed"})
    start_season(ana, club, legs=1)
    play_the_leg(club, three)
    season_steps.sweep()
    start_season(ana, club, legs=2)
    [games["in a season"]] = tables_of(ana, club, 2)

    games["all at once"] = deal_at_once(*three, rounds=6)
    play_round(games["all at once"], three, 2)
    games["matchsticks counted"] = deal_at_once(*two, rounds=4)
    play_all(games["matchsticks counted"], two)
    games["seeking"] = cleo.seek("no_hurry")
    games["challenged"] = ana.challenge(cleo)
    both = [ana, Api.guest("Uno", program=True)]
    games["against a program"] = play_out(start_game(*both, rules={"dice": 1}), both)

    games["planned"] = talked = start_game(*three)
    mover, planner, _ = in_turn(talked, three)
    planner.ok("PUT", at(talked, "plan"), {"round": 1, "otherwise": "dudo"})
    lie = {"round": 1, "style": "normal", "claim": 6, "say": "Sixes, surely"}
    in_turn(talked, three)[2].ok("PUT", at(talked, "plan"), lie)
    mover.move(talked, "2x5")
    cleo.say(talked, "¿Seguro?")
    ana.ok("PUT", at(talked, "notes"), {"notes": "Cleo bluffs"})
    ana.do(talked, "reports", player=cleo.id, about="name", reason="Rude")
    moderator.sanction(cleo, "warn")

    against = ana.do(ana.do(ana.create(), "bots", level="expert"), "start")
    games["a bot to move"] = ana.move(against, "1x2") if against["you"]["legal"] else against
    return everyone[:4], {state: game["id"] for state, game in games.items()}


def answers(player, games):
    """Leaves out what the bot's move changes once a server starts."""
    mine = {each["id"] for each in player.get("/games/")["results"]} - {games["a bot to move"]}
    routes = ["/me/", "/me/holiday/", "/me/sanctions/", f"/players/{player.id}/", "/leaderboard/"]
    routes += ["/puzzles/", "/puzzles/1/", "/puzzles/today/"]
    for club in player.get("/clubs/")["results"]:
        routes += [of(club), of(club, "seasons", 1), of(club, "seasons", 2)]
        routes += [of(club, "feeds")] * player.get(of(club))["you"]["organiser"]
    for game in sorted(mine):
        routes += [f"/games/{game}/{part}" for part in ("", "events/", "chat/", "notes/", "tally/")]
    return {route: player.get(route) for route in routes}


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = ROOT / "tests/stored" / version
    folder.mkdir()
    call_command("migrate", verbosity=0)
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    settings.PUSH_HOSTS = ["127.0.0.1"]
    # Not the tests' quick hasher, which a real server does not know.
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with time_machine.travel(datetime(2027, 1, 4, 15, tzinfo=UTC), tick=False) as traveller:
        players, games = stage(traveller)
        seen = {
            "at": timezone.now().isoformat(),
            "games": games,
            "sign_in": {"email": f"{players[0].id}@example.org", "password": PASSWORD},
            "answers": {player.token: answers(player, games) for player in players},
        }
        call_command("backup", folder / "backup.zip")
    (folder / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode()))


if __name__ == "__main__":
    main()
