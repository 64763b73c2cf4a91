"""Schemathesis's hooks: made-up input goes to real games, where it gets past the 404."""

import os
from collections import Counter
from functools import cache

import django
import schemathesis

django.setup()

from tests.support.api import Api, in_turn, over_http, play_out, seat_everyone, start_game  # noqa: E402
from tests.support.clubs import make_club, start_season  # noqa: E402

CALLS_IN_A_WORLD = 100

send = over_http(os.environ["FUZZED_ORIGIN"])
calls = Counter()


@cache
def world(*_key):
    """A player of its own, since a route may delete the account or revoke its token."""
    me, other = players = [Api.guest(name, send) for name in ("Ana", "Beto")]
    playing = start_game(*players)
    if in_turn(playing, players)[0] is other:
        other.move(playing, "1x2")
    finished = play_out(start_game(*players, rules={"dice": 1}), players)
    club = make_club(*players)
    start_season(me, club)
    return me, other, club, [seat_everyone(*players), me.see(playing), finished]


@schemathesis.hook
def before_call(context, case, kwargs):
    number = calls[case.operation.label]
    calls[case.operation.label] += 1
    me, other, club, games = world(case.operation.label, number // CALLS_IN_A_WORLD)
    case.headers["Authorization"] = f"Bearer {me.token}"
    if isinstance(case.body, dict) and isinstance(case.body.get("address"), str):
        # The server would post to it, and a made-up host might be someone's.
        case.body["address"] = f"https://feed.invalid/{case.body['address']}"
    # One call in four keeps the path that was made up.
    if game := [*games, None][number % 4]:
        subject = club if "/club" in case.path else game
        real = {"id": subject["id"], "invite": subject["invite"], "player": other.id, "number": 1}
        for name in real.keys() & (case.path_parameters or {}).keys():
            case.path_parameters[name] = real[name]
        if isinstance(case.body, dict) and type(case.body.get("version")) is int:
            case.body["version"] = me.see(game)["version"]
