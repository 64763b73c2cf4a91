"""Clubs and their seasons, through the API."""

from tests.support.api import play_out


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
