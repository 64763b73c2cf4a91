"""The whole database at one moment, read once for all the rules and checks of a step."""

from collections import defaultdict

from games.accounts.models import Departure, Player
from games.models import Club, Entry, Game, Handover, Member, OpenRound, Season, Seat, Standing


class Rows:
    """In a fixed order, and joined up, so that following a relation costs no query."""

    def __init__(self):
        self._read = {}

    def refresh(self, written):
        """Reads again the tables that have been `written` to."""

        def load(found, **related):
            name = found.model._meta.db_table
            if name in written or name not in self._read:
                self._read[name] = {row.pk: row for row in found.order_by("pk")}
            return _joined(self._read[name], related)

        self.players = load(Player.objects.filter(is_staff=False))
        self.clubs = load(Club.objects)
        self.members = load(Member.objects, player=self.players, club=self.clubs)
        self.seasons = load(Season.objects, club=self.clubs)
        self.standings = load(Standing.objects, member=self.members)
        self.games = load(Game.objects, season=self.seasons)
        self.seats = load(Seat.objects, game=self.games, player=self.players, member=self.members)
        self.rounds = load(OpenRound.objects, game=self.games)
        self.entries = load(
            Entry.objects, season=self.seasons, member=self.members, game=self.games
        )
        self.handovers = load(
            Handover.objects,
            member=self.members,
            seat=self.seats,
            former=self.players,
            taker=self.players,
        )
        self.departing = {each.player_id for each in load(Departure.objects).values()}
        self._seats_at = defaultdict(list)
        for seat in sorted(self.seats.values(), key=lambda each: each.number):
            self._seats_at[seat.game_id].append(seat)

    @property
    def people(self):
        """Those who can still sign in."""
        return [player for player in self.players.values() if player.is_active]

    def games_that_are(self, *statuses):
        return [game for game in self.games.values() if game.status in statuses]

    def seasons_that_are(self, status):
        return [season for season in self.seasons.values() if season.status == status]

    def seats_at(self, game):
        return self._seats_at[game.pk]

    def rounds_at(self, game):
        return [each for each in self.rounds.values() if each.game_id == game.pk]

    def alarms_at(self, game):
        """When a plan, a time-out or the bell will move the game."""
        turns = (each.plan_at or each.deadline for each in self.rounds_at(game))
        return [at for at in (*turns, game.bell_at) if at]

    def seated(self, *statuses):
        """The seats of people who can still sign in."""
        seats = (seat for game in self.games_that_are(*statuses) for seat in self.seats_at(game))
        return [seat for seat in seats if seat.player and seat.player.is_active]

    def still_in(self):
        """Those of them that have neither gone out nor resigned."""
        return [each for each in self.seated("playing") if each.number not in each.game.seats_gone]

    def present(self, club=None):
        members = (each for each in self.members.values() if each.left_at is None)
        return [each for each in members if club in (None, each.club)]

    def outsiders(self, club):
        inside = {member.player for member in self.present(club)}
        return [player for player in self.people if player not in inside]

    def open_claims(self):
        return [each for each in self.handovers.values() if each.status == "open" and each.member]

    def open_offers(self):
        return [each for each in self.handovers.values() if each.status == "open" and each.seat]


def _joined(rows, related):
    for name, others in related.items():
        for row in rows.values():
            if (key := getattr(row, f"{name}_id")) is not None:
                row._state.fields_cache[name] = others[key]
    return rows
