"""What the test remembers, so that the site's books are never checked against themselves.

It knows nothing of `Member`, and follows people: a result is its player's, until a claim or a merge
gives it to another.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

from django.utils import timezone

from games.models import Event


@dataclass
class Result:
    """One person's part in one leg. It has no points until its table has ended."""

    club: str
    season: int
    leg: int
    owner: int
    points: Fraction | None = None
    won: bool = False
    was_played_out: bool = False
    moved: bool = False
    planned: bool = False
    was_covered: bool = False


@dataclass
class FinalLine:
    club: str
    owner: int
    points: Fraction
    is_champion: bool


class Ledger:
    def __init__(self, reached: Counter):
        self.reached = reached
        self.merged_into = {}
        self.dealt_to = {}
        """By game, round and seat."""
        self.results = {}
        """By game and seat, or by entry for someone who was left with no opponent."""
        self.final = {}
        """By season: its standings as they were first shown."""
        self.rated = {}
        """By game: who sat there when it began."""
        self.passed = set()
        self.just_passed = []
        self.just_dealt = []
        self.called_off = set()
        self.looked_at = {}
        """A projection is slow, so it is asked again only when the rows behind it have changed."""
        self.tidied_at = timezone.now()

    def person(self, player_id):
        """A merged guest and its account are one."""
        while player_id in self.merged_into:
            player_id = self.merged_into[player_id]
        return player_id

    def catch_up(self, rows):
        """Call after each action and each sweep, since the order of a claim and a deal matters."""
        self.just_passed, self.just_dealt = [], []
        self._note_claims(rows)
        for game in rows.games.values():
            if game.has_started:
                self._note_game(game, rows.seats_at(game))
        for entry in rows.entries.values():
            if entry.game is None and entry.parts is not None and entry.pk not in self.results:
                self.reached["a leg with no opponent"] += 1
                where = entry.season.club_id, entry.season_id, entry.leg
                self.results[entry.pk] = Result(*where, entry.member.player_id, Fraction(50))
        for season in rows.seasons_that_are("playing"):
            assert season.pk not in self.called_off, f"{season} goes on after it was called off"

    def results_in(self, season, rows):
        """By person. A table counts once the site has scored anyone at it."""
        scored = {each.game_id for each in rows.entries.values() if each.parts is not None}
        theirs = defaultdict(list)
        for key, result in self.results.items():
            if result.season == season.pk and (isinstance(key, int) or key[0] in scored):
                theirs[self.person(result.owner)].append(result)
        return theirs

    def _note_claims(self, rows):
        heirs = {}
        for each in rows.handovers.values():
            if each.status == "passed" and each.pk not in self.passed:
                self.passed.add(each.pk)
                self.reached["a place passed" if each.member else "a chair passed"] += 1
                if each.member:
                    self.just_passed.append(each)
                    heirs[each.member.club_id, self.person(each.former_id)] = each.taker_id
        lines = (line for standings in self.final.values() for line in standings)
        for held in (*self.results.values(), *lines):
            held.owner = heirs.get((held.club, self.person(held.owner)), held.owner)

    def _note_game(self, game, seats):
        if game.rated:
            self.rated.setdefault(game.pk, [seat.player_id for seat in seats])
        dealt = range(1, game.score.dealt + 1) if game.is_in_play else ()
        if fresh := [number for number in dealt if (game.pk, number, 0) not in self.dealt_to]:
            self.just_dealt.append(game)
            self.dealt_to |= {(game.pk, n, s.number): s.player_id for n in fresh for s in seats}
        for seat in seats:
            if game.season_id:
                fresh = Result(game.club_id, game.season_id, game.leg, seat.player_id)
                self.results.setdefault((game.pk, seat.number), fresh)
        if game.season_id and game.ended_at and self.results[game.pk, 0].points is None:
            self._score(game, [self.results[game.pk, seat.number] for seat in seats])

    def _score(self, game, results):
        if game.status == "cancelled":
            for result in results:
                result.points = Fraction(50)
            return
        places, marks, last = {}, [[0, 0] for _ in results], set()
        story = Event.objects.filter(game=game).order_by("seq")
        for kind, told in story.values_list("type", "details"):
            mover = told.get("caller" if kind == "reveal" else "seat")
            if kind == "reveal" and told["matchsticks"]:
                [change], bidder = told["matchsticks"], told["bid"]["seat"]
                marks[change["seat"]][0] += change["delta"]
                if told["call"] != "calza" or change["delta"] < 0:
                    was_wrong = change["seat"] == mover and change["delta"] > 0
                    marks[bidder if was_wrong else mover][1] -= 1
            if kind == "finished" and game.rules.rounds:
                self.reached["a season's game for matchsticks"] += 1
                last |= set(told["never_came"] if len(last) < len(results) - 1 else ())
                keys = [(1, []) if seat in last else (0, mark) for seat, mark in enumerate(marks)]
                places = {seat: 1 + sum(k < key for k in keys) for seat, key in enumerate(keys)}
                places = dict.fromkeys(places, len(keys)) if len(last) == len(keys) else places
            elif kind == "finished":
                places[told["winner"]] = 1
            elif kind == "eliminated":
                places[mover] = told["place"]
            elif kind in ("bid", "reveal") and mover is not None:
                results[mover].was_covered |= bool(told.get("stand_in"))
                results[mover].moved |= not told.get("stand_in")
            elif kind == "resigned":
                places[mover] = len(results) - len(places)
                last.add(mover)
                results[mover].was_covered |= bool(told.get("forfeit"))
        for seat, result in enumerate(results):
            mine, others = places[seat], [places[each] for each in places if each != seat]
            shares = (100 if mine < other else 50 if mine == other else 0 for other in others)
            result.points = Fraction(sum(shares), len(others))
            result.won, result.was_played_out = mine == 1, True


def total_of(results):
    """Points and wins. Of two results in one leg the better counts."""
    legs = {result.leg for result in results}
    best = [max((each.points, each.won) for each in results if each.leg == leg) for leg in legs]
    return sum(points for points, _ in best), sum(won for _, won in best)
