"""Places and seats that change hands."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.clubs import claims
from games.actions.people import handovers
from games.actions.rooms import offers
from games.api.serializers.common import page_of
from games.api.serializers.handover_shapes import (
    AnswerRequest,
    ClaimRequest,
    Handover,
    OfferRequest,
)
from games.api.views.base import Route, shown, whole_list
from games.projections.access import check_visible
from games.projections.handovers import handovers_of


class HandoverRoute(Route):
    def handover(self, handover_id: str, status: int = 200) -> Response:
        [found] = handovers_of(self.player, only=handover_id)
        return Response(shown(Handover, found), status)


class Handovers(HandoverRoute):
    @extend_schema(responses=page_of("Handover", Handover(many=True)))
    def get(self, request: Request) -> Response:
        """Up to 50 handovers in which you are holder, taker, member or host, open ones first."""
        return whole_list(Handover, handovers_of(self.player))


class Answer(HandoverRoute):
    @extend_schema(request=AnswerRequest, responses=Handover)
    def post(self, request: Request, id: str) -> Response:
        """Answers a handover. `confirm` applies to whichever claim on the place has `code`."""
        asked = self.body(AnswerRequest)
        reply, code = asked["answer"], asked.get("code", "")
        return self.handover(
            handovers.answer(handover_id=id, player=self.player, reply=reply, code=code)
        )


class Claims(HandoverRoute):
    @extend_schema(request=ClaimRequest, responses={201: Handover})
    def post(self, request: Request, id: str) -> Response:
        """Claims a member's place as your own. Other members confirm it with the claim's `code`."""
        asked = self.body(ClaimRequest)
        invite, player = asked.get("invite") or "", asked["player"]
        made = claims.claim(club_id=id, taker=self.player, invite=invite, player=player)
        return self.handover(made, 201)


class OfferSeat(HandoverRoute):
    @extend_schema(request=OfferRequest, responses={201: Handover})
    def post(self, request: Request, id: str) -> Response:
        """Offers an away player's seat to whoever is sent the `invite`. Host only, if unrated."""
        check_visible(id, self.player)
        asked = self.body(OfferRequest)
        return self.handover(offers.offer_seat(game_id=id, host=self.player, **asked), 201)


class AcceptSeat(HandoverRoute):
    @extend_schema(request=None, responses=Handover)
    def post(self, request: Request, invite: str) -> Response:
        """Takes a seat that is on offer, from the next deal."""
        self.refuse_broken_body()
        return self.handover(offers.accept_offer(invite=invite, taker=self.player))
