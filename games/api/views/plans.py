from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.play import plans
from games.api.serializers import plan_shapes
from games.api.serializers.games import Game
from games.api.serializers.requests import RoundQuery
from games.api.views.base import Route, shown
from games.engine.ladder import Ladder, ladder
from games.engine.moves import code_of
from games.http.lanes import Lane, in_lane
from games.projections.access import check_visible, no_seat
from games.projections.game import view_game
from games.projections.in_my_name import describe_deed, done_in_my_name
from games.values.refusals import invalid
from games.wording.story import Narrator


class Plan(Route):
    @extend_schema(parameters=[RoundQuery], responses=plan_shapes.Plans)
    def get(self, request: Request, id: str) -> Response:
        """Your plan for a round, what it answers, and those suggested from your cup."""
        game = view_game(id, self.player)
        game = game.showing(asked := self.query(RoundQuery).get("round"))
        if game.you is None:
            raise no_seat()
        number = game.round.number if game.round else None
        if asked not in (None, number):
            raise invalid("round", _("Round %(round)d is not in play.") % {"round": asked})
        plan, mine = game.you.plan, game.seat_view
        narrator = Narrator([seat.name for seat in game.seats], game.rules.wilds)
        found = {
            "done": [
                {
                    "seq": deed.seq,
                    "round": deed.round,
                    "by": "plan" if deed.by_plan else "stand_in",
                    "text": describe_deed(deed, narrator),
                }
                for deed in done_in_my_name(game, after=0)
            ],
            "round": number,
            "plan": plan,
            "suggested": game.suggested_plan,
            "styles": game.styled_plans,
            "ladder": _spelt(ladder(plan, mine)) if plan and mine else None,
        }
        return Response(shown(plan_shapes.Plans, found))

    @extend_schema(request=plan_shapes.PlanRequest, responses=Game)
    @in_lane(Lane.MOVES)
    def put(self, request: Request, id: str) -> Response:
        """Leaves secret orders, which answer your turns for the rest of this round."""
        check_visible(id, self.player)
        asked = self.body(plan_shapes.PlanRequest)
        return Response(shown(Game, plans.set_plan(game_id=id, player=self.player, **asked)))

    @extend_schema(parameters=[RoundQuery], responses={200: Game})
    def delete(self, request: Request, id: str) -> Response:
        """Takes back your plan for one `round`, or else all your plans."""
        check_visible(id, self.player)
        number = self.query(RoundQuery).get("round")
        game = plans.drop_plan(game_id=id, player=self.player, round_number=number)
        return Response(shown(Game, game))


def _spelt(answers: Ladder) -> dict[int, dict[int, str]]:
    return {
        face: {quantity: code_of(reply) if reply else "ask" for quantity, reply in replies.items()}
        for face, replies in answers.items()
    }
