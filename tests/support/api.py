"""A player who uses the API, in this process or against a running server."""

import json

import httpx
from django.http import HttpResponse
from django.test import Client
from django.test.client import ClientHandler

from tests.support.schema import check_answer

NOTHING = object()

# Shared, since a new one builds every middleware again.
_handler = ClientHandler(enforce_csrf_checks=False)


def in_process(method, address, content, headers):
    client = Client()
    client.handler = _handler
    return whole(client.generic(method, address, content, "application/json", headers=headers))


def whole(response):
    """Reads an answer that comes in parts, so that it can be used like any other."""
    if response.streaming:
        content = b"".join(response.streaming_content)
        response.__class__ = HttpResponse
        response.content = content
    return response


def over_http(origin, verify=False):
    client = httpx.Client(base_url=origin, verify=verify, trust_env=False, timeout=30)

    def send(method, address, content, headers):
        return client.request(method, address, content=content, headers=headers)

    return send


class Api:
    def __init__(self, send=in_process, token=None):
        self.send, self.token = send, token

    @classmethod
    def guest(cls, name, send=in_process, **more):
        made = cls(send).ok("POST", "/guests/", {"name": name, **more})
        player = cls(send, made["token"])
        player.id, player.name = made["player"]["id"], made["player"]["name"]
        return player

    def request(self, method, path, body=NOTHING, *, raw=b"", headers=None):
        address = path if path.startswith("http") else f"/api/v1{path}"
        content = raw if body is NOTHING else json.dumps(body).encode()
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = self.send(method, address, content, authorization | (headers or {}))
        check_answer(method, address, response)
        return response

    def ok(self, method, path, body=NOTHING, **more):
        response = self.request(method, path, body, **more)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def refused(self, method, path, body=NOTHING, **more):
        """The status and code, as in "409 table_full"."""
        response = self.request(method, path, body, **more)
        assert response.status_code >= 400, response.content
        self.problem = response.json()
        return f"{response.status_code} {self.problem['code']}"

    def get(self, path):
        return self.ok("GET", path)

    def create(self, **settings):
        return self.ok("POST", "/games/", settings)

    def seek(self, pace="all_at_once"):
        return self.ok("POST", "/lobby/play/", {"pace": pace})

    def challenge(self, rival, **settings):
        return self.ok("POST", f"/players/{rival.id}/challenge/", settings)

    def see(self, game):
        return self.get(at(game))

    def do(self, game, command, **body):
        return self.ok("POST", at(game, command), body)

    def cannot(self, game, command, **body):
        return self.refused("POST", at(game, command), body)

    def join(self, game):
        return self.do(game, "join", invite=game["invite"])

    def move(self, game, move):
        return self.do(game, "moves", version=self.see(game)["version"], **spoken(move))

    def say(self, game, text):
        return self.do(game, "chat", text=text)

    def events(self, game, kind=None):
        found = self.get(at(game, "events"))["results"]
        return [event for event in found if kind in (None, event["type"])]

    def notices(self):
        """Their kinds, oldest first."""
        return [notice["kind"] for notice in reversed(self.get("/notifications/")["results"])]


def at(game, *route):
    return "/".join(["/games", game["id"], *route, ""])


def spoken(move):
    """ "3x4" is three fours."""
    if "x" not in move:
        return {"type": move}
    quantity, face = map(int, move.split("x"))
    return {"type": "bid", "quantity": quantity, "face": face}


def seat_everyone(host, *others, **settings):
    game = host.create(**settings)
    for other in others:
        other.join(game)
    return host.see(game)


def start_game(host, *others, **settings):
    return host.do(seat_everyone(host, *others, **settings), "start")


def in_turn(game, players):
    """The players in seat order, beginning with the one who is to move."""
    turn = players[0].see(game)["round"]["turn"]
    return [*players[turn:], *players[:turn]]


def quick_move(game):
    """Doubts any bid, so that a game ends in few moves."""
    legal = game["you"]["legal"]
    face, quantity = next(iter(legal["least"].items()), (None, None))
    return "dudo" if "dudo" in legal["calls"] else f"{quantity}x{face}"


def play_out(game, players):
    while (game := players[0].see(game))["status"] == "playing":
        mover = players[game["round"]["turn"]]
        mover.move(game, quick_move(mover.see(game)))
    return game


def play_on(game, players):
    """Moves for any of them who is in turn, beside bots and the clock. True once it is over."""
    for player in players:
        seen = player.see(game)
        if seen["status"] == "playing" and seen["you"]["legal"]:
            move = {"version": seen["version"], **spoken(quick_move(seen))}
            # A plan or a stand-in may get there first.
            assert player.request("POST", at(game, "moves"), move).status_code in (200, 409)
    return seen["status"] in ("finished", "cancelled")


def facts(events):
    """Without what is written for the reader of the moment."""
    return [{key: each[key] for key in each.keys() - {"text", "link"}} for each in events]
