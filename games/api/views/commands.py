"""The things a player does to a game. Each answers with the game."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.play import absence, moves
from games.actions.rooms import lifecycle, rematch, seating
from games.api.schema import IDEMPOTENCY_KEY
from games.api.serializers import requests
from games.api.serializers.games import Game
from games.api.views.base import Route, shown
from games.http.lanes import Lane, in_lane
from games.projections.access import check_visible, has_left
from games.projections.game import GameView
from games.values.refusals import RefusedError


class Command(Route):
    def post(self, request: Request, id: str) -> Response:
        # Access is checked before the body, so that 404 comes before 400.
        self.admit(id)
        self.refuse_broken_body()
        return Response(shown(Game, self.act(id)))

    def admit(self, game_id: str) -> None:
        check_visible(game_id, self.player)

    def act(self, game_id: str) -> GameView:
        raise NotImplementedError


def takes(shape: Any = None, **more: Any) -> Any:
    return extend_schema_view(post=extend_schema(request=shape, responses=Game, **more))


@takes(requests.JoinRequest)
class Join(Command):
    """Takes a seat. Joining again changes nothing, and a public game needs no `invite`."""

    def admit(self, game_id: str) -> None:
        try:
            self.invite = self.body(requests.JoinRequest).get("invite") or ""
        except (RefusedError, ValidationError):
            super().admit(game_id)
            raise

    def act(self, game_id: str) -> GameView:
        return lifecycle.join(game_id=game_id, player=self.player, invite=self.invite)


@takes(requests.BotRequest, parameters=[IDEMPOTENCY_KEY])
class Bots(Command):
    """Seats a bot. Host only, while waiting."""

    def act(self, game_id: str) -> GameView:
        level = self.body(requests.BotRequest)["level"]
        key = self.idempotency_key()
        return seating.add_bot(game_id=game_id, host=self.player, level=level, key=key)


@takes(requests.RemoveRequest)
class RemovePlayer(Command):
    """Frees a person's or a bot's seat. Host only, while waiting."""

    def act(self, game_id: str) -> GameView:
        asked = self.body(requests.RemoveRequest)
        return seating.remove_player(game_id=game_id, host=self.player, **asked)


@takes(requests.OrderRequest)
class OrderSeats(Command):
    """Puts the seats in a new order. Host only, while waiting."""

    def act(self, game_id: str) -> GameView:
        asked = self.body(requests.OrderRequest)
        return seating.order_seats(game_id=game_id, host=self.player, **asked)


@takes()
class ShuffleSeats(Command):
    """Puts the seats in a random order. Host only, while waiting."""

    def act(self, game_id: str) -> GameView:
        return seating.shuffle_seats(game_id=game_id, host=self.player)


@takes()
class Start(Command):
    """Deals the first round, without anyone who has yet to accept a rematch. Host only."""

    def act(self, game_id: str) -> GameView:
        return lifecycle.start(game_id=game_id, host=self.player)


@in_lane(Lane.MOVES)
@takes(requests.MoveRequest)
class Moves(Command):
    """Bids or calls. Sending the same move for the same `version` again is safe."""

    def post(self, request: Request, id: str) -> Response:
        try:
            asked = self.body(requests.MoveRequest)
            game = moves.make_move(game_id=id, player=self.player, **asked)
        except (RefusedError, ValidationError):
            # Only a refusal needs this query: a move that succeeds proves its maker is seated.
            self.admit(id)
            raise
        return Response(shown(Game, game))


@takes()
class Resign(Command):
    """Leaves the game, or while it waits frees your seat. Safe to repeat."""

    def admit(self, game_id: str) -> None:
        if not has_left(game_id, self.player):
            super().admit(game_id)

    def act(self, game_id: str) -> GameView:
        return lifecycle.resign(game_id=game_id, player=self.player)


@takes()
class Cancel(Command):
    """Calls the game off. Host only, while waiting."""

    def act(self, game_id: str) -> GameView:
        return lifecycle.cancel(game_id=game_id, host=self.player)


@takes()
class Rematch(Command):
    """Offers or accepts a rematch, and answers with it. It starts once everyone has accepted."""

    def act(self, game_id: str) -> GameView:
        return rematch.rematch(game_id=game_id, player=self.player)


@takes()
class Back(Command):
    """Takes your seat back from the stand-in, and wakes the game if it sleeps."""

    def act(self, game_id: str) -> GameView:
        return absence.come_back(game_id=game_id, player=self.player)


@takes(requests.RoundRequest)
class Nudge(Command):
    """Reminds the player in turn, from `round.nudge_at`."""

    def act(self, game_id: str) -> GameView:
        asked = self.body(requests.RoundRequest)
        return absence.nudge(game_id=game_id, player=self.player, **asked)


@takes(requests.TurnRequest)
class CallTheStandIn(Command):
    """With no clock: gives the seat in turn to the stand-in, from `round.hand_over_at`."""

    def act(self, game_id: str) -> GameView:
        asked = self.body(requests.TurnRequest)
        return absence.call_the_stand_in(game_id=game_id, player=self.player, **asked)


@takes()
class ReplaceInvite(Command):
    """Makes a new invite, after which the old one opens nothing. Host only."""

    def act(self, game_id: str) -> GameView:
        return seating.replace_invite(game_id=game_id, host=self.player)
