"""Clubs and their seasons, through the API."""

from tests.support.api import play_out, quick_move


def of(club, *route):
    return "/".join(["/clubs", club["id"], *map(str, route), ""])


def join(player, club):
    return player.ok("POST", of(club, "join"), {"invite": club["invite"]})


def make_club(organiser, *others, name="Los Pérez"):
    club = organiser.ok("POST", "/clubs/", {"name": name})
    for other in others:
        join(other, club)
    return organiser.get(of(club))


def start_season(organiser, club, **asked):
    """Of one die each, unless it is told otherwise, so that a game is a few moves."""
    terms = {"pace": "one_week", "rules": {"dice": 1}}
    return organiser.ok("POST", of(club, "seasons"), terms | asked)


def season_of(member, club, number=1):
    return member.get(of(club, "seasons", number))


def tables_of(member, club, number=1):
    """The games of its latest leg."""
    season = season_of(member, club, number)
    return [member.see({"id": t["game"]}) for t in season["tables"] if t["leg"] == season["leg"]]


def seated_at(game, people):
    by_id = {each.id: each for each in people}
    return [by_id[seat["player"]] for seat in game["seats"]]


def play_the_leg(club, people, number=1):
    return [play_out(game, seated_at(game, people)) for game in tables_of(people[0], club, number)]


def end_in_order(game, *losers):
    """They resign, last place first."""
    for loser in losers:
        loser.do(game, "resign")


def points_of(member, club, number=1):
    return {line["name"]: line["points"] for line in season_of(member, club, number)["standings"]}


def claim(taker, club, member):
    return taker.ok("POST", of(club, "claims"), {"invite": club["invite"], "player": member.id})


def answer(player, handover, reply, **more):
    return player.ok("POST", f"/handovers/{handover['id']}/answer/", {"answer": reply, **more})


def cannot_answer(player, handover, reply, **more):
    return player.refused("POST", f"/handovers/{handover['id']}/answer/", {"answer": reply, **more})


def confirm(asked, *members):
    return [answer(each, asked, "confirm", code=asked["code"]) for each in members][-1]


def status_of(player, handover):
    return {each["id"]: each["status"] for each in player.get("/handovers/")["results"]}[
        handover["id"]
    ]


def to_the_next_deal(wait, game, people):
    """Whoever holds the seat in turn plays it, unless the stand-in does."""
    watcher, by_id = people[0], {each.id: each for each in people}
    number = watcher.see(game)["round"]["number"]
    while (seen := watcher.see(game))["round"]["number"] == number:
        seat = seen["seats"][seen["round"]["turn"]]
        if seat["away"]:
            wait(seconds=0)
        else:
            mover = by_id[seat["player"]]
            mover.move(game, quick_move(mover.see(game)))
