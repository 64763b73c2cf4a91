"""Reports, blocks, and what moderators have decided about me."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.people import protection
from games.api.schema import INVITE
from games.api.serializers import account_shapes
from games.api.serializers.common import page_of
from games.api.serializers.player_shapes import Player
from games.api.views.base import Route, whole_list


class Reports(Route):
    @extend_schema(parameters=[INVITE], request=account_shapes.ReportRequest, responses={204: None})
    def post(self, request: Request, id: str) -> Response:
        """Reports a message, a name or a player at this table. A notice brings the outcome."""
        game, asked = self.game(id), self.body(account_shapes.ReportRequest)
        protection.report(game=game, reporter=self.player, **asked)
        return Response(status=204)


class Blocks(Route):
    @extend_schema(responses=page_of("Player", Player(many=True)))
    def get(self, request: Request) -> Response:
        """Those whom you have blocked."""
        return whole_list(Player, protection.blocked_by(self.player))


class OneBlock(Route):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, player: str) -> Response:
        """Hides their talk from you, and keeps them from joining your tables or nudging you."""
        self.refuse_broken_body()
        protection.block(player=self.player, other=protection.player_by_id(player))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player: str) -> Response:
        """Unblocks them."""
        protection.unblock(player=self.player, other=protection.player_by_id(player))
        return Response(status=204)


class Sanctions(Route):
    @extend_schema(responses=page_of("Sanction", account_shapes.Sanction(many=True)))
    def get(self, request: Request) -> Response:
        """What moderators have decided about you, and why."""
        return whole_list(account_shapes.Sanction, self.player.sanctions.order_by("-pk"))
