"""A bot that plays through the public API and its event stream, with only the standard library.

python examples/bot.py http://127.0.0.1:8000/join/INVITE
"""

import json
import re
import sys
import time
from collections.abc import Iterator
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Client:
    def __init__(self, site: str) -> None:
        self.api, self.headers = f"{site}/api/v1", {"Content-Type": "application/json"}

    def call(self, path: str, body: Json | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.api + path, data, self.headers), timeout=30) as answer:
            return json.load(answer)

    def changes(self, game_id: str) -> Iterator[None]:
        """A stream says only that something changed. It ends now and then, so connect again."""
        request = Request(f"{self.api}/games/{game_id}/stream/", headers=self.headers)
        while True:
            try:
                with urlopen(request, timeout=60) as stream:
                    yield from (None for line in stream if line.startswith(b"event:"))
            except HTTPError as error:
                if error.code < 429:
                    raise
            except OSError:
                pass
            time.sleep(3)


def choose(client: Client, game: Json) -> Json:
    """Makes the likeliest of the least raises, or doubts if that is the safer thing."""
    mine, legal = game["you"]["dice"], game["you"]["legal"]
    unseen = sum(seat["dice_count"] for seat in game["seats"]) - len(mine)

    def chance(bid: Json) -> float:
        wild = game["rules"]["wilds"] and not game["round"]["palifico"] and bid["face"] != 1
        need = bid["quantity"] - sum(die == bid["face"] or (wild and die == 1) for die in mine)
        return float(client.call(f"/odds/?unseen={unseen}&need={need}&wild={wild}")["at_least"])

    raises = [{"quantity": least, "face": int(face)} for face, least in legal["least"].items()]
    best, standing = max(raises, key=chance, default=None), game["round"]["bids"][-1:]
    if best is None or (standing and 1 - chance(standing[0]) > chance(best)):
        return {"type": "dudo"}
    return {"type": "bid", **best}


def main(invite_link: str) -> None:
    site, _, rest = invite_link.partition("/join/")
    invite = re.split(r"\W", rest)[0]
    client = Client(site)
    token = client.call("/guests/", {"name": "Example", "invite": invite})["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    game_id = client.call(f"/invites/{invite}/")["id"]
    client.call(f"/games/{game_id}/join/", {"invite": invite})
    for _change in client.changes(game_id):
        game = client.call(f"/games/{game_id}/")
        if game["status"] in ("finished", "cancelled"):
            place = game["seats"][game["you"]["seat"]]["place"]
            print(f"The game is {game['status']}. My place: {place}")
            return
        if game["you"]["legal"]:
            try:
                client.call(
                    f"/games/{game_id}/moves/", {"version": game["version"], **choose(client, game)}
                )
            except HTTPError as error:
                # The table moved on meanwhile, and the stream is about to say so.
                if error.code != 409:
                    raise


if __name__ == "__main__":
    if len(sys.argv) != 2 or "/join/" not in sys.argv[1]:
        sys.exit("Usage: python examples/bot.py INVITE_LINK")
    main(sys.argv[1])
