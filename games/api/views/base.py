"""What the routes share: who is asking, reading input, and paging."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games.accounts.models import ApiToken, Player
from games.projections.game import GameView, view_game
from games.values.refusals import Code, RefusedError, invalid

Item = TypeVar("Item")

LONGEST_KEY = 255


class BearerRequest(Request):
    """A request as it is once its token has been accepted."""

    user: Player
    auth: ApiToken


class Route(APIView):
    request: BearerRequest
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    @property
    def player(self) -> Player:
        return self.request.user

    def game(self, game_id: str) -> GameView:
        return view_game(game_id, self.player, self.request.query_params.get("invite", ""))

    def body(self, shape: type[Serializer[Any]]) -> Any:
        return _shared(shape).run_validation(dict(self.request.data))

    def query(self, shape: type[Serializer[Any]]) -> Any:
        return _shared(shape).run_validation(self.request.query_params.dict())

    def refuse_broken_body(self) -> None:
        """Refuses a body that is not a JSON object. Reading `request.data` is what checks it."""
        _unused = self.request.data

    def refuse_named_token(self) -> None:
        """A named token is for a program, which must not make itself access that outlasts it."""
        if self.request.auth.name:
            raise RefusedError(Code.FORBIDDEN, _("A named token cannot manage the account."))

    def idempotency_key(self) -> str:
        key = self.request.headers.get("Idempotency-Key", "")
        if len(key) > LONGEST_KEY:
            message = _("Use %(limit)d characters at most.") % {"limit": LONGEST_KEY}
            raise invalid("Idempotency-Key", message)
        return key


class AccountRoute(Route):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        self.refuse_named_token()


class OpenRoute(Route):
    authentication_classes = []
    permission_classes = []


def page(
    request: Request,
    found: Sequence[Item],
    *,
    size: int,
    render: Callable[[Item], Any],
    after: Callable[[Item], tuple[str, int | str]],
) -> Response:
    """Answers with one page. If `found` has more than `size` items, `after` links the next."""
    items = list(found[:size])
    following = None
    if len(found) > size:
        following = replace_query_param(request.build_absolute_uri(), *after(items[-1]))
    return Response({"results": list(map(render, items)), "next": following})


def whole_list(shape: type[Serializer[Any]], items: Iterable[Any]) -> Response:
    """Answers with a single page, for lists that a limit elsewhere keeps short."""
    return Response({"results": [shown(shape, item) for item in items], "next": None})


def shown(shape: type[Serializer[Any]], item: Any) -> Any:
    return _shared(shape).to_representation(item)


@cache
def _shared(shape: type[Serializer[Any]]) -> Serializer[Any]:
    """Reuses one instance of each serializer: making one is slow, and ours keep no state."""
    return shape()
