"""Players who cost little CPU, since they share the machine with what they measure."""

import gzip
import http.client
import json
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol

BIDS_IN_A_ROUND = 5
FORM = "application/x-www-form-urlencoded"


class UnansweredError(Exception):
    """The server, or its database, is down."""


class Client:
    """One connection, kept alive."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def send(self, method: str, path: str, token: str = "", body: Any = None) -> tuple[int, Any]:
        """The status is 0 if no answer came."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        content = None if body is None else json.dumps(body).encode()
        try:
            self.connection.request(method, f"/api/v1{path}", content, headers)
            response = self.connection.getresponse()
            return response.status, json.loads(response.read() or "null")
        except (OSError, http.client.HTTPException):
            self.connection.close()
            return 0, None

    def ok(self, method: str, path: str, token: str = "", body: Any = None) -> Any:
        status, answer = self.send(method, path, token, body)
        if not 200 <= status < 300:
            kind = UnansweredError if status in (0, 503) else RuntimeError
            raise kind(f"{method} {path} answered {status}: {answer}")
        return answer

    def session_of(self, token: str) -> str:
        """The cookies of a browser that is signed in as this player."""
        code, csrf = self.ok("POST", "/me/transfer-code/", token, {})["code"], "a" * 32
        headers = {"Cookie": f"dudo_csrf={csrf}", "Content-Type": FORM}
        form = f"code={code}&csrfmiddlewaretoken={csrf}"
        self.connection.request("POST", "/account/sign-in/", form, headers)
        (response := self.connection.getresponse()).read()
        return "; ".join(each.split(";")[0] for each in response.headers.get_all("Set-Cookie", []))

    def page(self, path: str, cookies: str = "") -> http.client.HTTPResponse:
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip"}
        self.connection.request("GET", path, headers=headers)
        (response := self.connection.getresponse()).read()
        if response.status >= 400:
            raise RuntimeError(f"{path} answered {response.status}")
        return response

    def stamp(self, path: str, cookies: str, shown: str = "") -> str:
        """Loads a table's page, or the update that follows `shown`, and gives its new stamp."""
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip"}
        headers |= {"HX-Request": "true", "Dudo-Stamp": shown} if shown else {}
        self.connection.request("GET", path, headers=headers)
        html = gzip.decompress(self.connection.getresponse().read()).decode()
        return html.split('data-stamp="')[1].partition('"')[0]

    def guests(self, count: int) -> list[str]:
        """Makes guests, and returns their tokens."""
        made = [self.ok("POST", "/guests/", body={"name": f"Guest {n}"}) for n in range(count)]
        return [each["token"] for each in made]


class Playable(Protocol):
    @property
    def is_over(self) -> bool: ...

    def move(self, client: Client) -> None: ...


@dataclass
class Table:
    tokens: Sequence[str]
    game: dict[str, Any]

    @classmethod
    def start(
        cls, client: Client, tokens: Sequence[str], bots: int = 0, **settings: Any
    ) -> "Table":
        game = client.ok("POST", "/games/", tokens[0], settings)
        for token in tokens[1:]:
            client.ok("POST", f"/games/{game['id']}/join/", token, {"invite": game["invite"]})
        for _ in range(bots):
            client.ok("POST", f"/games/{game['id']}/bots/", tokens[0], {"level": "normal"})
        return cls(tokens, client.ok("POST", f"/games/{game['id']}/start/", tokens[0], {}))

    @property
    def is_over(self) -> bool:
        return bool(self.game["status"] != "playing")

    def next_move(self) -> tuple[str, str, dict[str, Any]]:
        """Returns a path, a token and a body. Players raise twos one at a time, and then doubt."""
        game, bids = self.game, len(self.game["round"]["bids"])
        if bids < min(BIDS_IN_A_ROUND, sum(seat["dice_count"] for seat in game["seats"])):
            move = {"type": "bid", "quantity": bids + 1, "face": 2}
        else:
            move = {"type": "dudo"}
        token = self.tokens[game["round"]["turn"]]
        return f"/games/{game['id']}/moves/", token, {"version": game["version"], **move}

    def move(self, client: Client) -> None:
        self.game = client.ok("POST", *self.next_move())


def start_tables(port: int, count: int, *, players: int = 4) -> list[Table]:
    client = Client(port)
    return [Table.start(client, client.guests(players)) for _ in range(count)]


def play(port: int, tables: Sequence[Playable], *, clients: int, until: Callable[[], bool]) -> int:
    """Each client goes round its own tables as fast as it is answered. Gives the moves made."""

    def one_client(number: int) -> int:
        client, moves = Client(port), 0
        for table in _round_and_round(tables[number::clients]):
            if until():
                break
            table.move(client)
            moves += 1
        return moves

    with ThreadPoolExecutor(clients) as pool:
        return sum(pool.map(one_client, range(clients)))


def after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() >= end


def _round_and_round(tables: Sequence[Playable]) -> Iterator[Playable]:
    while playing := [table for table in tables if not table.is_over]:
        yield from playing
    raise RuntimeError("The games ran out before the time did. Start more of them.")
