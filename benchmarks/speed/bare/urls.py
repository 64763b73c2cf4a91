from django.db import transaction
from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.speed.bare.models import Match, Move


@api_view(["POST"])
@transaction.atomic
def move(request: Request, pk: int) -> Response:
    match = Match.objects.select_for_update().get(pk=pk)
    match.version, match.state = match.version + 1, request.data
    Move(match=match, version=match.version, details=request.data).save()
    match.save()
    return Response({"version": match.version})


urlpatterns = [path("api/v1/matches/<int:pk>/", move)]
