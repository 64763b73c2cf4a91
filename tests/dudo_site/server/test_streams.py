"""Server-sent events from the real server."""

from contextlib import ExitStack

import pytest

from dudo_site.server.pools import POOLS
from tests.support.api import at, in_turn, seat_everyone, start_game
from tests.support.server import running_server
from tests.support.streams import listening, until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("streams")) as running:
        yield running


def test_a_stream_says_that_a_game_changed_and_nothing_more(server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    mover, other = in_turn(game, players)
    with listening(server, other, at(game, "stream")) as events:
        after = mover.move(game, "2x3")
        told = {"game": game["id"], "version": after["version"], "last_seq": after["last_seq"]}
        assert next(events) == ("game", told)
        mover.say(game, "hola")
        assert next(events) == ("chat", {"game": game["id"]})


def test_a_spectator_hears_of_moves_but_not_of_talk_or_notes(server):
    *players, watcher = server.guests("Ana", "Beto", "Cleo")
    game = start_game(*players, visibility="public")
    mover = in_turn(game, players)[0]
    with listening(server, watcher, at(game, "stream")) as events:
        mover.say(game, "psst")
        mover.ok("PUT", at(game, "notes"), {"notes": "mine"})
        assert until(events, "game", version=mover.move(game, "2x3")["version"]) == []
    assert watcher.refused("GET", at(start_game(*players), "stream")) == "404 not_found"


def test_a_plan_stirs_no_stream_but_its_owners(server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    mover, planner = in_turn(game, players)
    with (
        listening(server, mover, at(game, "stream")) as at_the_table,
        listening(server, mover, "/me/stream/") as movers,
        listening(server, planner, "/me/stream/") as planners,
    ):
        planner.ok("PUT", at(game, "plan"), {"round": 1, "otherwise": "dudo"})
        assert next(planners) == ("plan", {"game": game["id"]})
        planner.ok("DELETE", at(game, "plan"))
        planner.say(game, "marker")
        assert until(at_the_table, "chat") == until(movers, "chat") == []


def test_my_stream_covers_my_tables_and_nobody_elses(server):
    ana, beto, cleo = server.guests("Ana", "Beto", "Cleo")
    with listening(server, ana, "/me/stream/") as events:
        start_game(beto, cleo)
        assert until(events, "game", game=ana.create()["id"]) == []


def test_a_removed_players_stream_ends(server):
    ana, beto = server.guests("Ana", "Beto")
    game = seat_everyone(ana, beto)
    with listening(server, beto, at(game, "stream")) as events:
        ana.do(game, "seats/remove", version=game["version"], seat=1)
        ana.say(game, "he has gone")
        assert list(events) == []


def test_a_replaced_invite_or_a_revoked_token_ends_a_stream(server):
    ana, beto, watcher = server.guests("Ana", "Beto", "Cleo")
    game = start_game(ana, beto)
    by_invite = f"{at(game, 'stream')}?invite={game['invite']}"
    with listening(server, watcher, by_invite) as events:
        ana.do(game, "invite")
        assert list(events) == []
    assert watcher.refused("GET", by_invite) == "404 not_found"
    with listening(server, ana, "/me/stream/") as events:
        ana.ok("DELETE", f"/me/tokens/{ana.get('/me/tokens/')['results'][0]['id']}/")
        assert list(events) == []


def test_open_streams_hold_no_web_thread_and_do_not_delay_a_stop(tmp_path):
    with running_server(tmp_path) as server, ExitStack() as stack:
        [ana] = server.guests("Ana")
        streams = [
            stack.enter_context(listening(server, ana, "/me/stream/"))
            for _ in range(3 * POOLS["pages"].threads)
        ]
        made = ana.create()
        assert all(until(events, "game", game=made["id"]) == [] for events in streams)
        assert server.stop() == 0
        assert all(list(events) == [] for events in streams)
        assert server.logged == []
