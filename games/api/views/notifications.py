from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import notice_shapes, requests
from games.api.serializers.common import page_of
from games.api.serializers.notice_shapes import Notification
from games.api.views.base import Route, page, shown
from games.delivery.channels.push import devices, push_sender
from games.delivery.channels.registry import CHANNELS
from games.delivery.states import channel_states
from games.notifications import notice_choices, outbox
from games.projections.notices import notices_after, notices_of

PER_PAGE = 100


class Notifications(Route):
    @extend_schema(
        parameters=[requests.NotificationsQuery],
        responses=page_of("Notification", Notification(many=True)),
    )
    def get(self, request: Request) -> Response:
        """Your notices, newest first, past ones included."""
        query = self.query(requests.NotificationsQuery)
        way, find = ("after", notices_after) if "after" in query else ("before", notices_of)
        return page(
            request,
            find(self.player, **query, limit=PER_PAGE + 1),
            size=PER_PAGE,
            render=partial(shown, Notification),
            after=lambda last: (way, last.id),
        )


class MarkRead(Route):
    @extend_schema(request=requests.ReadRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Marks your notices as read."""
        outbox.mark_read(self.player, **self.body(requests.ReadRequest))
        return Response(status=204)


class Settings(Route):
    @extend_schema(responses=notice_shapes.NoticeSettings)
    def get(self, request: Request) -> Response:
        """The topics that each channel carries."""
        chosen = {
            channel: notice_choices.topics(self.player, channel) for channel in sorted(CHANNELS)
        }
        facts = {"push_key": push_sender.public_key(), "devices": self.player.devices.count()}
        states = {
            name: shown(notice_shapes.ChannelState, each)
            for name, each in channel_states(self.player).items()
        }
        return Response(chosen | facts | {"channels": states})

    @extend_schema(
        request=notice_shapes.NoticeSettingsRequest, responses=notice_shapes.NoticeSettings
    )
    def patch(self, request: Request) -> Response:
        """Chooses the topics for the channels that you send."""
        for channel, topics in self.body(notice_shapes.NoticeSettingsRequest).items():
            notice_choices.choose(self.player, channel, topics)
        return self.get(request)


class Subscribe(Route):
    @extend_schema(request=notice_shapes.SubscriptionRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Sends push to a browser's subscription."""
        asked = self.body(notice_shapes.SubscriptionRequest)
        devices.subscribe(self.player, endpoint=asked["endpoint"], **asked["keys"])
        return Response(status=204)


class Unsubscribe(Route):
    @extend_schema(request=notice_shapes.EndpointRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Forgets a subscription."""
        devices.unsubscribe(self.player, **self.body(notice_shapes.EndpointRequest))
        return Response(status=204)


class SendTest(Route):
    @extend_schema(request=None, responses={202: notice_shapes.TestResult})
    def post(self, request: Request) -> Response:
        """Sends a test by every channel that is on, in quiet hours too."""
        self.refuse_broken_body()
        return Response({"channels": outbox.send_test(self.player)}, 202)
