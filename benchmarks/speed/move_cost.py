"""The CPU that a move takes, in every process of the site, against a bare DRF endpoint."""

import statistics
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from allauth.account.models import EmailAddress

from benchmarks.rig.load import BIDS_IN_A_ROUND, Client, Playable, Table, after, play, start_tables
from benchmarks.rig.sites import chosen_stacks, connect_to, cpu_seconds, pids_of, site
from benchmarks.speed.bare.client import MATCHES, Match, running_bare
from games.accounts.models import Player
from tests.support.smtp import running_smtp
from tests.support.waiting import eventually

CLIENTS, ROUNDS, SECONDS = 4, 5, 3
TABLES, MAILED_MOVES = 200, 100


class Looker:
    """The player in turn at a table of four, in its second round, who keeps loading its page."""

    is_over = False

    def __init__(self, client: Client) -> None:
        table = Table.start(client, client.guests(4))
        for _ in range(BIDS_IN_A_ROUND + 4):
            table.move(client)
        self.path = f"/t/{table.game['id']}/"
        self.cookies = client.session_of(table.tokens[table.game["round"]["turn"]])

    def move(self, client: Client) -> None:
        client.page(self.path, self.cookies)


class Watched:
    """A table whose every player has it open."""

    def __init__(self, client: Client, players: int, **settings: Any) -> None:
        self.table = Table.start(client, client.guests(players), max_players=players, **settings)
        self.path = f"/t/{self.table.game['id']}/"
        self.cookies = [client.session_of(token) for token in self.table.tokens]
        self.stamps = [client.stamp(self.path, each) for each in self.cookies]

    def update(self, client: Client) -> int:
        for seat, cookies in enumerate(self.cookies):
            self.stamps[seat] = client.stamp(self.path, cookies, self.stamps[seat])
        return len(self.cookies)

    def open_page(self, client: Client) -> int:
        client.page(self.path, self.cookies[self.table.game["round"]["turn"]])
        return 1


def after_moves(
    server: Any, tables: Sequence[Watched], look: Callable[[Watched, Client], int]
) -> tuple[float, float]:
    """The cost of looking at what nobody has seen yet, over a whole round with its reveal."""

    def one_client(number: int) -> int:
        client = Client(server.port)
        return sum(look(each, client) for each in tables[number::CLIENTS])

    def everyone() -> int:
        with ThreadPoolExecutor(CLIENTS) as pool:
            return sum(pool.map(one_client, range(CLIENTS)))

    costs, client = [], Client(server.port)
    for _ in range(BIDS_IN_A_ROUND + 1):
        for each in tables:
            each.table.move(client)
        costs.append(cost(server, server.postgres, everyone))
    own, database = map(statistics.mean, zip(*costs, strict=True))
    return own, database


def cost(server: Any, postgres: Any, make_moves: Callable[[], int]) -> tuple[float, float]:
    """Milliseconds a move: in the site's processes and Redis, and in PostgreSQL."""
    groups = pids_of(server), [postgres.pid] if postgres else []
    before = [cpu_seconds(pids) for pids in groups]
    moves = make_moves()
    own, database = (cpu_seconds(pids) - was for pids, was in zip(groups, before, strict=True))
    return 1000 * own / moves, 1000 * database / moves


def under_load(server: Any, postgres: Any, tables: Sequence[Playable]) -> tuple[float, float]:
    return cost(
        server, postgres, lambda: play(server.port, tables, clients=CLIENTS, until=after(SECONDS))
    )


def with_a_mail_each(server: Any, mailbox: Any) -> tuple[float, float]:
    """One move at each of many tables, so that no turn's mail is merged or overtaken."""
    client = Client(server.port)
    # A clock this short mails at once.
    tables = [
        Table.start(client, client.guests(2), clock={"turn_seconds": 59})
        for _ in range(MAILED_MOVES)
    ]
    connect_to(server)
    EmailAddress.objects.bulk_create(
        EmailAddress(user=player, email=f"{player.pk}@example.org", verified=True)
        for player in Player.objects.all()
    )

    def move_and_wait() -> int:
        sent = len(mailbox.messages)
        for table in tables:
            table.move(client)
        eventually(lambda: len(mailbox.messages) >= sent + len(tables))
        return len(tables)

    # The first time, senders also load templates and open their connections.
    move_and_wait()
    return cost(server, server.postgres, move_and_wait)


def measure(stack: str) -> None:
    with (
        running_smtp() as mailbox,
        site(stack, EMAIL_URL=mailbox.url) as dudo,
        running_bare(dudo.postgres) as bare,
    ):
        contenders: dict[str, tuple[Any, Sequence[Playable]]] = {
            "bare": (bare, [Match(pk) for pk in range(MATCHES)]),
            "move": (dudo, start_tables(dudo.port, TABLES)),
            "table page": (dudo, [Looker(Client(dudo.port)) for _ in range(CLIENTS)]),
        }
        client, live = Client(dudo.port), {"turn_seconds": 600}
        looks = {
            "page after a move": ([Watched(client, 4) for _ in range(20)], Watched.open_page),
            "update, slow, 4": ([Watched(client, 4) for _ in range(8)], Watched.update),
            "update, live, 10": (
                [Watched(client, 10, clock=live) for _ in range(4)],
                Watched.update,
            ),
        }
        # Taking turns evens out a machine whose speed drifts.
        rounds = [
            {name: under_load(at, dudo.postgres, games) for name, (at, games) in contenders.items()}
            | {name: after_moves(dudo, *look) for name, look in looks.items()}
            for _ in range(ROUNDS)
        ]
        costs = {
            name: tuple(statistics.median(each[name][part] for each in rounds) for part in (0, 1))
            for name in rounds[0]
        }
        costs["move and its mail"] = with_a_mail_each(dudo, mailbox)
    for name, (own, database) in costs.items():
        line = f"{stack:9}{name:18}{own:6.2f} ms {own / costs['bare'][0]:5.2f} x"
        if database:
            whole = (own + database) / sum(costs["bare"])
            line += f"   with PostgreSQL's own {own + database:6.2f} ms {whole:5.2f} x"
        print(line)
    for name in ("table page", *looks):
        print(f"{stack:9}{name:18}{costs[name][0] / costs['move'][0]:6.2f} moves")


def main() -> None:
    for stack in chosen_stacks():
        measure(stack)


if __name__ == "__main__":
    main()
