"""Casual and rated tables, rematches, and empty chairs."""

from django.utils import timezone

from games.accounts.addresses import address_of
from games.actions.clubs import organising
from games.actions.people import holidays
from games.actions.rooms import challenges, lifecycle, offers, rematch, seating, seeks, setup
from tests.model.rulebook import rule

MOST_CASUAL_TABLES = 2
"""With more, the season's tables would seldom get a move."""


@rule(3)
def open_a_table(world):
    host = world.actor(*(each for each in world.rows.people if _has_room(world)))
    rated = bool(address_of(host)) and world.maybe()
    settings = world.terms() | {"rated": rated, "max_players": 3, "starts_when_full": world.maybe()}
    clubs = [each.club_id for each in world.rows.present() if each.player == host]
    if clubs and world.maybe(0.7):
        world.do(organising.open_table, club_id=world.pick(clubs), host=host, settings=settings)
    else:
        world.do(setup.create_game, host=host, settings=settings)


@rule(4)
def play_someone(world):
    waiting = [each for each in world.rows.games_that_are("waiting") if each.origin == "seek"]
    player = world.actor(*(each for each in world.rows.people if waiting or _has_room(world)))
    pace = waiting[0].chosen_pace if waiting else world.pick(["evening", "one_week"])
    world.do(seeks.play_someone, player=player, pace=pace)


@rule(3)
def challenge_someone(world):
    members = [each.player for each in world.rows.present() if _has_room(world)]
    challenger = world.actor(*members)
    rival = world.pick((p for p in members if p != challenger), or_else=world.rows.players.values())
    action = world.pick([challenges.challenge, challenges.accept_or_challenge])
    world.do(action, challenger=challenger, rival=rival, settings=world.terms())


@rule(16)
def sit_down(world):
    rooms = [game for game in world.rows.games_that_are("waiting") if _is_open(world, game)]
    game = world.pick(rooms)
    seats = world.rows.seats_at(game)
    asked = [seat.player for seat in seats if seat.yet_to_accept]
    others = [each for each in world.rows.people if each not in [seat.player for seat in seats]]
    player = world.actor(*(asked or (p for p in others if not game.rated or address_of(p))))
    world.do(lifecycle.join, game_id=game.pk, player=player, invite=game.invite)


@rule(4)
def add_a_bot(world):
    seat = world.pick(each for each in _hosts(world, "waiting") if _is_open(world, each.game))
    world.do(seating.add_bot, game_id=seat.game_id, host=world.actor(seat.player), level="normal")


@rule(4)
def change_whether_it_is_rated(world):
    seat = world.pick(_hosts(world, "waiting"), or_else=_hosts(world, "playing"))
    host, settings = world.actor(seat.player), {"rated": not seat.game.rated}
    world.do(setup.change_settings, game_id=seat.game_id, host=host, settings=settings)


@rule(10)
def start(world):
    rows = world.rows
    hosts = _hosts(world, "waiting")
    seat = world.pick(
        s for s in hosts if sum(not each.yet_to_accept for each in rows.seats_at(s.game)) > 1
    )
    world.do(lifecycle.start, game_id=seat.game_id, host=world.actor(seat.player))


@rule(2)
def leave_a_waiting_room(world):
    seat = world.pick(world.rows.seated("waiting"))
    world.do(lifecycle.resign, game_id=seat.game_id, player=world.actor(seat.player))


@rule(2)
def ask_for_a_rematch(world):
    seat = world.pick(each for each in world.rows.seated("finished") if _has_room(world))
    world.do(rematch.rematch, game_id=seat.game_id, player=world.actor(seat.player))


@rule(7)
def offer_a_chair(world):
    """Its player first goes on holiday, if they are here. At a rated table it must be refused."""
    offered = [each.seat for each in world.rows.open_offers()]
    hosts = {seat.game: seat.player for seat in _hosts(world, "playing")}
    seat = world.pick(
        each
        for each in world.rows.still_in()
        if each.game in hosts and not each.is_host and each not in offered
    )
    host = world.actor(hosts[seat.game])
    if not seat.is_absent(seat.game, timezone.now()):
        world.do(holidays.take_holiday, player=seat.player, days=3)
    world.do(offers.offer_seat, game_id=seat.game_id, host=host, seat=seat.number)


@rule(60)
def accept_a_chair(world):
    offer = world.pick(each for each in world.rows.open_offers() if each.taker is None)
    seated = [seat.player for seat in world.rows.seats_at(offer.seat.game)]
    taker = world.actor(*(each for each in world.rows.people if each not in seated))
    world.do(offers.accept_offer, invite=offer.invite, taker=taker)


def _hosts(world, status):
    return [seat for seat in world.rows.seated(status) if seat.is_host]


def _is_open(world, game):
    seats = world.rows.seats_at(game)
    return len(seats) < game.max_players or any(seat.yet_to_accept for seat in seats)


def _has_room(world):
    live = world.rows.games_that_are("waiting", "playing")
    return sum(game.season is None for game in live) < MOST_CASUAL_TABLES
