from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import requests
from games.api.serializers.common import page_of
from games.api.serializers.players import Notification
from games.api.views.base import Route, page
from games.notifications import outbox
from games.projections.notices import notices_of

PER_PAGE = 100


class Notifications(Route):
    @extend_schema(
        parameters=[requests.NotificationsQuery],
        responses=page_of("Notification", Notification(many=True)),
    )
    def get(self, request: Request) -> Response:
        """Your notices, newest first, past ones included."""
        before = self.query(requests.NotificationsQuery).get("before")
        return page(
            request,
            notices_of(self.player, before=before, limit=PER_PAGE + 1),
            size=PER_PAGE,
            render=lambda notices: Notification(notices, many=True).data,
            after=lambda last: ("before", last.id),
        )


class MarkRead(Route):
    @extend_schema(request=requests.ReadRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Marks your notices as read."""
        outbox.mark_read(self.player, **self.body(requests.ReadRequest))
        return Response(status=204)
