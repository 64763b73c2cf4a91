"""Addresses that are posted to: a player's own, and the feeds of a club or a table."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.feeds import Feeds
from games.api.serializers import hook_shapes
from games.api.serializers.common import page_of
from games.api.views.base import Route, shown, whole_list
from games.delivery.channels.hook import hooks

FEED_PAGE = page_of("Feed", hook_shapes.Feed(many=True))


class Hooks(Route):
    @extend_schema(responses=page_of("Hook", hook_shapes.Hook(many=True)))
    def get(self, request: Request) -> Response:
        """Where your notices go on the `hook` channel."""
        return whole_list(hook_shapes.Hook, hooks.hooks_of(self.player))

    @extend_schema(request=hook_shapes.AddressRequest, responses={201: hook_shapes.NewHook})
    def post(self, request: Request) -> Response:
        """Sends your notices to ntfy, a chat or your own program too."""
        added = hooks.add(self.player, **self.body(hook_shapes.AddressRequest))
        return Response(shown(hook_shapes.NewHook, added), 201)


class OneHook(Route):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, number: int) -> Response:
        """Forgets an address."""
        hooks.hooks_of(self.player).filter(pk=number).delete()
        return Response(status=204)


class FeedRoute(Route):
    of = "game_id"
    """What the `id` in the path is: `game_id`, or `club_id` for a club's routes."""

    def feeds(self, id: str) -> Feeds:
        return Feeds(self.player, **{self.of: id})


class FeedList(FeedRoute):
    @extend_schema(responses=FEED_PAGE)
    def get(self, request: Request, id: str) -> Response:
        """Its feeds, with their last results. For an organiser, or the host."""
        return whole_list(hook_shapes.Feed, self.feeds(id).listed())

    @extend_schema(request=hook_shapes.AddressRequest, responses={201: hook_shapes.NewFeed})
    def post(self, request: Request, id: str) -> Response:
        """Posts its public news to an address."""
        feeds = self.feeds(id)
        feeds.listed()  # This refuses anyone who may not manage them, before the body is checked.
        added = feeds.add(**self.body(hook_shapes.AddressRequest))
        return Response(shown(hook_shapes.NewFeed, added), 201)


class OneFeed(FeedRoute):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str, feed: str) -> Response:
        """Stops a feed, and forgets its address."""
        self.feeds(id).remove(feed)
        return Response(status=204)


class TestFeed(FeedRoute):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, id: str, feed: str) -> Response:
        """Posts a test. The list of feeds then says how it went."""
        self.refuse_broken_body()
        self.feeds(id).test(feed)
        return Response(status=202)
