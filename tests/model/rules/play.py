"""At a table in play."""

from django.utils import timezone

from games.actions.people import their_tables
from games.actions.play import absence, moves, plans
from games.actions.play.seen import mark_looking, mark_seen
from games.actions.rooms import lifecycle
from games.engine.legal import legal_moves
from games.engine.moves import Bid
from games.engine.plans import Plan, suggest
from games.projections.game import view_game
from games.values.shown import Shown
from tests.model.rulebook import rule

LYING = Plan(raise_up_to={6: 2}, otherwise="dudo", claim=6, opening=Bid(2, 6), say="Sixes")


@rule(55)
def move(world):
    """Mostly a call where there is one, so that rounds are short."""
    rows = world.rows
    turns = [(s, r) for s in rows.still_in() for r in rows.rounds_at(s.game) if r.turn == s.number]
    seat, current = world.pick(each for each in turns if not each[0].game.held or world.maybe(0.1))
    game, named = seat.game, {"round_number": current.number, "version": current.version}
    if world.maybe(0.3):
        current, named = (
            game.round_for(seat.number, rows.rounds_at(game)),
            {"version": game.version},
        )
    legal = legal_moves(current.position(game.score))
    chosen = world.pick(legal.calls if legal.calls and world.maybe(0.85) else legal.moves)
    world.do(
        moves.make_move, game_id=game.pk, player=world.actor(seat.player), move=chosen, **named
    )


@rule(6)
def plan(world):
    seat = world.pick(world.rows.still_in())
    seen = world.do(
        plans.set_plan,
        game_id=seat.game_id,
        player=world.actor(seat.player),
        round_number=world.pick(world.rows.rounds_at(seat.game)).number,
        plan=world.pick([suggest, Plan(otherwise="dudo"), LYING]),
    )
    if result := world.ledger.results.get((seen.id, seen.you.seat)):
        result.planned = True


@rule(5)
def drop_a_plan(world):
    seat = world.pick(each for each in world.rows.still_in() if each.plans)
    world.do(plans.drop_plan, game_id=seat.game_id, player=world.actor(seat.player))


@rule(4)
def look(world):
    seat = world.pick(world.rows.still_in())
    player = world.actor(seat.player)
    seen = view_game(seat.game_id, player)
    world.say(player, "looks at", seen.id)
    shown = Shown(player.public_id, seen.edition, seen.last_message, seen.last_seq)
    mark_seen(game_id=seen.id, player=player, shown=shown)
    mark_looking(game=seen, player=player)


@rule(5)
def resign(world):
    seat = world.pick(world.rows.still_in())
    world.do(lifecycle.resign, game_id=seat.game_id, player=world.actor(seat.player))


@rule(12)
def come_back(world):
    seat = world.pick(each for each in world.rows.still_in() if each.away)
    world.do(absence.come_back, game_id=seat.game_id, player=world.actor(seat.player))


@rule(4)
def come_back_everywhere(world):
    away = [seat.player for seat in world.rows.still_in() if seat.away]
    out = [member.player for member in world.rows.present() if member.sits_out == "until_back"]
    world.do(their_tables.come_back_everywhere, player=world.actor(*away, *out))


@rule(3)
def nudge(world):
    seat, current = _one_who_has_waited(world, lambda each: each.timing.nudge_at)
    player = world.actor(seat.player)
    world.do(absence.nudge, game_id=seat.game_id, player=player, round_number=current.number)


@rule(5)
def call_the_stand_in(world):
    seat, current = _one_who_has_waited(world, lambda each: each.game.stand_in_from(each))
    named = {"round_number": current.number, "version": current.version}
    player = world.actor(seat.player)
    world.do(absence.call_the_stand_in, game_id=seat.game_id, player=player, **named)


def _one_who_has_waited(world, until):
    """Time moves on to when they may act, which is seldom reached by chance."""
    rows = world.rows
    seat, current = world.pick(
        (seat, each)
        for seat in rows.still_in()
        for each in rows.rounds_at(seat.game)
        if each.turn != seat.number and until(each)
        if (deadline := seat.game.deadline_of(each)) is None or until(each) < deadline
    )
    if (moment := until(current)) > timezone.now():
        world.move_on_to(moment)
    return seat, current
