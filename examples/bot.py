"""A bot that plays through the public API and its event stream, with only the standard library.

python examples/bot.py http://127.0.0.1:8000               # stays, and accepts every challenge
python examples/bot.py http://127.0.0.1:8000/join/INVITE   # plays that one game
"""

import argparse
import json
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Client:
    def __init__(self, site: str) -> None:
        self.site, self.headers = site, {"Content-Type": "application/json"}

    def call(self, path: str, body: Json | None = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.site}/api/v1{path}", data, self.headers, method=method)
        with urlopen(request, timeout=30) as answer:
            return json.load(answer)

    def sign_in(self, name: str, account: Path, invite: str) -> Json:
        """Uses the token that the file holds for this site, or signs up and saves a new one."""
        tokens = json.loads(account.read_text()) if account.exists() else {}
        if self.site not in tokens:
            asked = {"name": name, "program": True} | ({"invite": invite} if invite else {})
            tokens[self.site] = self.call("/guests/", asked)["token"]
            account.touch(mode=0o600)
            account.write_text(json.dumps(tokens))
        self.headers["Authorization"] = f"Bearer {tokens[self.site]}"
        me: Json = self.call("/me/", {"challenges_from": "everyone"}, "PATCH")
        return me

    def changes(self) -> Iterator[None]:
        """A stream says only that something changed. It ends now and then, so connect again."""
        request = Request(f"{self.site}/api/v1/me/stream/", headers=self.headers)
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


def choose(client: Client, game: Json, cup: Json) -> Json:
    """Makes the likeliest of the least raises, or doubts if that is the safer thing.

    `cup` is one of the game's `open_rounds`.
    """
    mine, legal = cup["you"]["dice"], cup["you"]["legal"]
    unseen = sum(seat["dice_count"] for seat in game["seats"]) - len(mine)

    def chance(bid: Json) -> float:
        wild = game["rules"]["wilds"] and not cup["palifico"] and bid["face"] != 1
        need = bid["quantity"] - sum(die == bid["face"] or (wild and die == 1) for die in mine)
        return float(client.call(f"/odds/?unseen={unseen}&need={need}&wild={wild}")["at_least"])

    raises = [{"quantity": least, "face": int(face)} for face, least in legal["least"].items()]
    best, standing = max(raises, key=chance, default=None), cup["bids"][-1:]
    if best is None or (standing and 1 - chance(standing[0]) > chance(best)):
        return {"type": "dudo"}
    return {"type": "bid", **best}


def attend(client: Client, row: Json) -> None:
    """Does what one row of the list of games asks for: accepts it, or moves in each round."""
    path, me = f"/games/{row['id']}", row["seats"][row["your_seat"]]
    if me["away"] and row["status"] in ("waiting", "playing"):
        client.call(f"{path}/join/" if row["status"] == "waiting" else f"{path}/back/", {})
    elif row["your_turn"]:
        game = client.call(f"{path}/")
        for cup in game["open_rounds"]:
            if cup["you"]["legal"]:
                turn = {"round": cup["number"], "version": cup["version"]}
                client.call(f"{path}/moves/", turn | choose(client, game, cup))


def attend_to_all(client: Client) -> None:
    for row in client.call("/games/")["results"]:
        try:
            attend(client, row)
        except HTTPError as error:
            # A 409 says that the table moved on meanwhile, and the stream is about to say so.
            if error.code != 409:
                print(f"Game {row['id']}: {error.read().decode()}", flush=True)


def play(address: str, name: str, account: Path) -> None:
    site, _, rest = address.partition("/join/")
    client, invite = Client(site.rstrip("/")), re.split(r"\W", rest)[0]
    me = client.sign_in(name, account, invite)
    game_id = invite and client.call(f"/invites/{invite}/")["id"]
    if game_id:
        client.call(f"/games/{game_id}/join/", {"invite": invite})
    else:
        print(f"Challenge me at {client.site}/players/{me['id']}/", flush=True)
    for _change in client.changes():
        # If the site is down, the stream ends too, and its return brings another try.
        with suppress(OSError):
            attend_to_all(client)
            game = game_id and client.call(f"/games/{game_id}/")
            if game and game["status"] in ("finished", "cancelled"):
                place = game["seats"][game["you"]["seat"]]["place"]
                print(f"The game is {game['status']}. My place: {place}")
                return


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays Dudo through the API.")
    parser.add_argument("address", help="a site, or the invite link of one game")
    parser.add_argument("--name", default="Example", help="for a new account")
    parser.add_argument("--account", type=Path, default="dudo-bot.json", help="keeps its token")
    args = parser.parse_args()
    try:
        play(args.address, args.name, args.account)
    except HTTPError as error:
        advice = f" Delete {args.account} to sign up again." if error.code == 401 else ""
        parser.exit(1, f"The site refused: {error.read().decode()}{advice}\n")
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
