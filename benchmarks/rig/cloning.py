"""Fills a database with copies of real games, in SQL, since playing them would take hours."""

from collections.abc import Mapping, Sequence

from django.db import connection, transaction
from django.db.models import Max, Model

from games.accounts.models import Player
from games.models import Event, Game, OpenRound, Seat
from games.models.deal import Deal
from games.notifications.models import Notification
from tests.support.waiting import eventually

GAMES_A_PLAYER = 20


def clone(game_ids: Sequence[str], times: int) -> None:
    """Each copy has its story, deals and notices. The originals' players get no more games."""
    people = max(6, times * len(game_ids) * 2 // GAMES_A_PLAYER)
    first = (Player.objects.aggregate(last=Max("pk"))["last"] or 0) + 1
    Player.objects.bulk_create((Player(name=f"Player {n}") for n in range(people)), 2000)
    new_id = f"substr(original.{{}}, 1, 6) || {_SIX_DIGITS}"
    in_game = {"game_id": new_id.format("game_id")}
    someone = f"{first} + (2 * n + original.{{}}) %% {people}"
    changes: Mapping[type[Model], Mapping[str, str]] = {
        # Real games are not all made at one instant, which a list would have to sort by id.
        Game: {"created_at": _N_SECONDS_EARLIER[connection.vendor]}
        | {column: new_id.format(column) for column in ("id", "invite", "series")},
        Seat: in_game | {"player_id": someone.format("player_id")},
        Event: in_game | {"actor_id": someone.format("actor_id")},
        Deal: in_game,
        OpenRound: in_game,
        Notification: in_game | {"player_id": someone.format("player_id")},
    }
    with transaction.atomic():
        for model, changed in changes.items():
            _copy(model, changed, game_ids, times)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # PostgreSQL would have done both by now, had the games been played one by one.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        else:
            # Folding so large a log into the database holds the write lock for longer than a
            # request waits. The first column says that the server is already at it.
            fold = "PRAGMA wal_checkpoint(TRUNCATE)"
            eventually(lambda: not cursor.execute(fold).fetchone()[0], seconds=600)


_N_SECONDS_EARLIER = {
    "sqlite": "datetime(original.created_at, -n || ' seconds')",
    "postgresql": "original.created_at - n * interval '1 second'",
}
_SIX_DIGITS = "substr(CAST(1000000 + n AS text), 2)"


def _copy(
    model: type[Model], changed: Mapping[str, str], game_ids: Sequence[str], times: int
) -> None:
    columns = [each.column for each in model._meta.fields if each.column != "id" or model is Game]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column or "", f'original."{column}"') for column in columns)
    table, key = model._meta.db_table, "id" if model is Game else "game_id"
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE copies(n) AS "
            f"(SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times}) "
            f"INSERT INTO {table} ({names}) SELECT {values} FROM copies, {table} original "
            f"WHERE original.{key} IN ({', '.join(['%s'] * len(game_ids))})",
            game_ids,
        )
