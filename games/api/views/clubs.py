"""Clubs, their members and their casual tables."""

from functools import partial
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.clubs import membership, organising
from games.actions.people import protection
from games.api.schema import IDEMPOTENCY_KEY
from games.api.serializers import club_shapes, requests
from games.api.serializers.common import page_of
from games.api.serializers.games import Game
from games.api.views.base import Route, shown, whole_list
from games.api.views.games import GAME_PAGE, page_of_games
from games.projections.clubs import club_id_for_invite, clubs_of, view_club, visible_club
from games.projections.lists import club_tables

CLUB_INVITE = OpenApiParameter("invite", str, description="Opens a club without being a member.")


class ClubRoute(Route):
    def admit(self, club_id: str) -> None:
        """Refuses an outsider. Call it before reading the body, so that 404 comes before 400."""
        visible_club(club_id, self.player, self.request.query_params.get("invite", ""))

    def club(self, club_id: str, invite: str = "") -> Any:
        return shown(club_shapes.Club, view_club(club_id, self.player, invite))


class Clubs(ClubRoute):
    @extend_schema(
        operation_id="clubs_list", responses=page_of("Club", club_shapes.ClubSummary(many=True))
    )
    def get(self, request: Request) -> Response:
        """Your clubs."""
        return whole_list(club_shapes.ClubSummary, clubs_of(self.player))

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY],
        request=club_shapes.ClubRequest,
        responses={201: club_shapes.Club},
    )
    def post(self, request: Request) -> Response:
        """Makes a club, with you as its organiser."""
        asked, key = self.body(club_shapes.ClubRequest), self.idempotency_key()
        club_id = membership.found_club(founder=self.player, key=key, **asked)
        return Response(self.club(club_id), 201, headers={"Location": f"{request.path}{club_id}/"})


class ByInvite(ClubRoute):
    @extend_schema(responses=club_shapes.Club)
    def get(self, request: Request, invite: str) -> Response:
        """The club that a link leads to."""
        return Response(self.club(club_id_for_invite(invite), invite))


class OneClub(ClubRoute):
    @extend_schema(parameters=[CLUB_INVITE], responses=club_shapes.Club)
    def get(self, request: Request, id: str) -> Response:
        """A club, with its members and its champions."""
        return Response(self.club(id, request.query_params.get("invite", "")))

    @extend_schema(request=club_shapes.ClubChangeRequest, responses=club_shapes.Club)
    def patch(self, request: Request, id: str) -> Response:
        """Changes its name, house rules or time zone. Organisers only."""
        self.admit(id)
        asked = self.body(club_shapes.ClubChangeRequest)
        organising.change(club_id=id, organiser=self.player, **asked)
        return Response(self.club(id))


class Join(ClubRoute):
    @extend_schema(request=requests.JoinRequest, responses=club_shapes.Club)
    def post(self, request: Request, id: str) -> Response:
        """Makes you a member, from the next leg. Joining again changes nothing."""
        invite = self.body(requests.JoinRequest).get("invite") or ""
        membership.join(club_id=id, player=self.player, invite=invite)
        return Response(self.club(id))


class Leave(ClubRoute):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: str) -> Response:
        """Leaves the club, but not your tables. If you were its only organiser, it gets another."""
        self.refuse_broken_body()
        membership.leave(club_id=id, player=self.player)
        return Response(status=204)


class ReplaceInvite(ClubRoute):
    @extend_schema(request=None, responses=club_shapes.Club)
    def post(self, request: Request, id: str) -> Response:
        """Makes a new link, after which the old one opens nothing. Organisers only."""
        self.refuse_broken_body()
        organising.replace_invite(club_id=id, organiser=self.player)
        return Response(self.club(id))


class SitOut(ClubRoute):
    @extend_schema(request=None, responses=club_shapes.Club)
    def put(self, request: Request, id: str) -> Response:
        """Leaves you out of the next leg that is dealt."""
        self.refuse_broken_body()
        membership.sit_out(club_id=id, player=self.player, sitting_out=True)
        return Response(self.club(id))

    @extend_schema(responses={200: club_shapes.Club})
    def delete(self, request: Request, id: str) -> Response:
        """Has you dealt in again, whether you chose to sit out or were away."""
        membership.sit_out(club_id=id, player=self.player, sitting_out=False)
        return Response(self.club(id))


class OneMember(ClubRoute):
    @extend_schema(request=club_shapes.MemberRequest, responses=club_shapes.Club)
    def patch(self, request: Request, id: str, player: str) -> Response:
        """Makes a member an organiser, or no longer one. Organisers only."""
        self.admit(id)
        organises = self.body(club_shapes.MemberRequest)["organiser"]
        organising.appoint(club_id=id, organiser=self.player, player=player, organises=organises)
        return Response(self.club(id))

    @extend_schema(responses={200: club_shapes.Club})
    def delete(self, request: Request, id: str, player: str) -> Response:
        """Removes a member, who cannot come back by the present link. Organisers only."""
        organising.remove_member(club_id=id, organiser=self.player, player=player)
        return Response(self.club(id))


class Tables(ClubRoute):
    @extend_schema(parameters=[CLUB_INVITE, requests.OffsetQuery], responses=GAME_PAGE)
    def get(self, request: Request, id: str) -> Response:
        """The club's tables that are waiting or in play, yours first."""
        self.admit(id)
        offset = self.query(requests.OffsetQuery)["offset"]
        return page_of_games(request, partial(club_tables, id, self.player), offset)

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=requests.SettingsRequest, responses={201: Game}
    )
    def post(self, request: Request, id: str) -> Response:
        """Opens a casual table, which members can see and join with no invite."""
        self.admit(id)
        settings, key = self.body(requests.SettingsRequest), self.idempotency_key()
        game = organising.open_table(club_id=id, host=self.player, settings=settings, key=key)
        return Response(shown(Game, game), 201)


class Reports(ClubRoute):
    @extend_schema(request=club_shapes.ClubReportRequest, responses={204: None})
    def post(self, request: Request, id: str) -> Response:
        """Reports a member, their name, or the club's name."""
        self.admit(id)
        asked = self.body(club_shapes.ClubReportRequest)
        protection.report_in_club(club_id=id, reporter=self.player, **asked)
        return Response(status=204)
