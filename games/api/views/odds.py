from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers.games import Chances
from games.api.serializers.requests import OddsQuery
from games.api.views.base import OpenRoute
from games.engine import odds


class Odds(OpenRoute):
    @extend_schema(parameters=[OddsQuery], responses=Chances)
    def get(self, request: Request) -> Response:
        """The chances that `need` of `unseen` dice match a face."""
        asked = self.query(OddsQuery)
        return Response({"at_least": odds.at_least(**asked), "exactly": odds.exactly(**asked)})
