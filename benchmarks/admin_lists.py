"""Queries and time for admin's lists with a thousand games, and with a hundred thousand."""

import time
from io import StringIO

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.accounts.models import Player
from games.engine.rules import Rules
from games.models import Game, Seat

PAGES = ("", "games/game/", "games/game/?q=Player 7", "accounts/player/")


def add_games(count: int) -> None:
    players = Player.objects.bulk_create(Player(name=f"Player {n}") for n in range(count // 10))
    games = Game.objects.bulk_create(
        Game(name="Table", options=Rules().to_json()) for _ in range(count)
    )
    Seat.objects.bulk_create(
        Seat(game=game, number=seat, player=players[(index + seat) % len(players)])
        for index, game in enumerate(games)
        for seat in range(2)
    )


def main() -> None:
    call_command("make_moderator", "mod", stdout=StringIO())
    client = Client()
    client.force_login(Player.objects.get())
    for total in (1_000, 100_000):
        add_games(total - Game.objects.count())
        for page in PAGES:
            client.get(f"/admin/{page}")
            began = time.perf_counter()
            with CaptureQueriesContext(connection) as queries:
                client.get(f"/admin/{page}")
            took = time.perf_counter() - began
            print(f"{total:7} games  /admin/{page:24} {len(queries):2} queries  {took:.2f} s")


if __name__ == "__main__":
    main()
