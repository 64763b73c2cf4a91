"""Listing, making, reading and changing games."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.models import ApiToken
from games.actions.play import seen
from games.actions.rooms import setup
from games.api.schema import IDEMPOTENCY_KEY, INVITE
from games.api.serializers import requests
from games.api.serializers.common import page_of
from games.api.serializers.events import SHAPES, any_events
from games.api.serializers.games import Game, GameSummary
from games.api.views.base import Route, page, shown
from games.plumbing import links
from games.projections.access import check_visible, game_id_for_invite, onward_invite, visible_game
from games.projections.events import EventView, events_after
from games.projections.game import view_game
from games.projections.lists import lobby, my_games
from games.projections.news import narrator_of
from games.values.tables import Status

GAMES_PER_PAGE = 50
EVENTS_PER_PAGE = 500

GAME_PAGE = page_of("Game", GameSummary(many=True))


class Games(Route):
    @extend_schema(operation_id="games_list", parameters=[requests.GamesQuery], responses=GAME_PAGE)
    def get(self, request: Request) -> Response:
        """Your games: those that wait for you first, most urgent on top."""
        query = self.query(requests.GamesQuery)
        found = partial(my_games, self.player, only_my_turn="turn" in query)
        return page_of_games(request, found, query["offset"])

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=requests.SettingsRequest, responses={201: Game}
    )
    def post(self, request: Request) -> Response:
        """Makes a table, with you as its host in seat 0."""
        settings, key = self.body(requests.SettingsRequest), self.idempotency_key()
        game = setup.create_game(host=self.player, settings=settings, key=key)
        return Response(shown(Game, game), 201, headers={"Location": f"{request.path}{game.id}/"})


class Lobby(Route):
    @extend_schema(parameters=[requests.LobbyQuery], responses=GAME_PAGE)
    def get(self, request: Request) -> Response:
        """Public tables that have a free seat or, with `status=playing`, can be watched."""
        query = self.query(requests.LobbyQuery)
        found = partial(lobby, self.player, Status(query["status"]))
        return page_of_games(request, found, query["offset"])


class ByInvite(Route):
    @extend_schema(parameters=[requests.InviteQuery], responses=Game)
    def get(self, request: Request, invite: str) -> Response:
        """The game that an invite leads to, for a client that has only the link."""
        if self.query(requests.InviteQuery)["onward"]:
            invite = onward_invite(invite)
        return Response(shown(Game, view_game(game_id_for_invite(invite), self.player, invite)))


class OneGame(Route):
    @extend_schema(
        parameters=[INVITE],
        responses={200: Game, 304: OpenApiResponse(description="`If-None-Match` still holds.")},
    )
    def get(self, request: Request, id: str) -> Response:
        """The game as you may see it, with an `ETag` that covers the whole answer."""
        game = self.game(id)
        # A read-only token may belong to an unwatched display, so it marks nothing as seen.
        if self.request.auth.scope == ApiToken.Scope.PLAY:
            seen.mark_round_seen(game=game, player=self.player)
        answer = shown(Game, game)
        etag = f'"{hashlib.sha256(json.dumps(answer).encode()).hexdigest()[:32]}"'
        # The gzip middleware turns the tag into a weak one, so clients may send either form.
        held = parse_etags(request.headers.get("If-None-Match", ""))
        if {etag, f"W/{etag}", "*"}.intersection(held):
            return Response(status=304, headers={"ETag": etag})
        return Response(answer, headers={"ETag": etag})

    @extend_schema(request=requests.SettingsRequest, responses=Game)
    def patch(self, request: Request, id: str) -> Response:
        """Changes the settings that you send. Host only, while waiting."""
        check_visible(id, self.player)
        settings = self.body(requests.SettingsRequest)
        game = setup.change_settings(game_id=id, host=self.player, settings=settings)
        return Response(shown(Game, game))


class Events(Route):
    @extend_schema(
        parameters=[INVITE, requests.EventsQuery], responses=page_of("Event", any_events())
    )
    def get(self, request: Request, id: str) -> Response:
        """The game's story, oldest first. It is the same for every viewer."""
        game = visible_game(id, self.player, request.query_params.get("invite", ""))
        after, narrator = self.query(requests.EventsQuery)["after"], narrator_of(game)

        def render(event: EventView) -> Any:
            path = f"/t/{id}/replay/{event.round}/" if event.round else f"/t/{id}/"
            told = {"text": narrator.in_full(event.told), "link": links.absolute(path, request)}
            return shown(SHAPES[event.type], event.flat() | told)

        return page(
            request,
            events_after(id, after, limit=EVENTS_PER_PAGE + 1),
            size=EVENTS_PER_PAGE,
            render=render,
            after=lambda last: ("after", last.seq),
        )


def page_of_games(request: Request, find: Callable[..., Sequence[Any]], offset: int) -> Response:
    return page(
        request,
        find(offset=offset, limit=GAMES_PER_PAGE + 1),
        size=GAMES_PER_PAGE,
        render=partial(shown, GameSummary),
        after=lambda _last: ("offset", offset + GAMES_PER_PAGE),
    )
