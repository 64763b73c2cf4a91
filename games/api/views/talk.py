"""Table talk and private notes."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.play import seen, talk
from games.actions.play.notes import keep_notes
from games.api.schema import IDEMPOTENCY_KEY
from games.api.serializers import talk_shapes
from games.api.serializers.common import page_of
from games.api.views.base import Route, page, shown
from games.projections.access import check_visible
from games.projections.game import view_game
from games.projections.talk import messages_after, notes_of

PER_PAGE = 200


class Chat(Route):
    @extend_schema(
        parameters=[talk_shapes.ChatQuery],
        responses=page_of("Message", talk_shapes.Message(many=True)),
    )
    def get(self, request: Request, id: str) -> Response:
        """The table's talk, oldest first. Only those seated can read it."""
        game = view_game(id, self.player)
        return page(
            request,
            messages_after(game, **self.query(talk_shapes.ChatQuery), limit=PER_PAGE + 1),
            size=PER_PAGE,
            render=partial(shown, talk_shapes.Message),
            after=lambda last: ("after", last.id),
        )

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY],
        request=talk_shapes.MessageRequest,
        responses={201: talk_shapes.Message},
    )
    def post(self, request: Request, id: str) -> Response:
        """Says a `text` of your own, or a ready-made `taunt`."""
        check_visible(id, self.player)
        said = self.body(talk_shapes.MessageRequest)
        message = talk.say(game_id=id, player=self.player, key=self.idempotency_key(), **said)
        return Response(shown(talk_shapes.Message, message), 201)


class Notes(Route):
    @extend_schema(responses=talk_shapes.Notes)
    def get(self, request: Request, id: str) -> Response:
        """Your notes at this table, which nobody else can read."""
        return Response({"notes": notes_of(view_game(id, self.player), self.player)})

    @extend_schema(request=talk_shapes.NotesRequest, responses=talk_shapes.Notes)
    def put(self, request: Request, id: str) -> Response:
        """Replaces your notes. Send the `base` that you edited, and lines added since are kept."""
        check_visible(id, self.player)
        notes = self.body(talk_shapes.NotesRequest)
        return Response({"notes": keep_notes(game_id=id, player=self.player, **notes)})


class Looking(Route):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, id: str) -> Response:
        """Says that you are looking at this table, which puts its notices off for a minute."""
        game = view_game(id, self.player)
        self.refuse_broken_body()
        seen.mark_looking(game=game, player=self.player)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Says that you have stopped looking."""
        check_visible(id, self.player)
        seen.mark_gone(game_id=id, player=self.player)
        return Response(status=204)


class Mute(Route):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, id: str) -> Response:
        """Keeps this table's talk from giving you notices."""
        check_visible(id, self.player)
        self.refuse_broken_body()
        talk.mute(game_id=id, player=self.player, muted=True)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Lets this table's talk give you notices again, if you have `talk_notices` on."""
        check_visible(id, self.player)
        talk.mute(game_id=id, player=self.player, muted=False)
        return Response(status=204)
