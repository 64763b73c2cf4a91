"""The guided round."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers.common import Output, integers
from games.api.serializers.requests import LessonQuery
from games.api.views.base import OpenRoute
from games.engine.moves import code_of
from games.projections.lesson import view_lesson


class GuidedRound(Output):
    cups = s.ListField(child=integers(), help_text="Yours, and the bot's once they are lifted.")
    bids = s.ListField(child=s.CharField(), help_text="Yours first, each such as `3x4`.")
    sentences = s.ListField(child=s.CharField(), help_text="To show one at a time.")
    choices = s.ListField(child=s.CharField(), help_text="Add one to `said`. None at the end.")


class Lesson(OpenRoute):
    @extend_schema(parameters=[LessonQuery], responses=GuidedRound)
    def get(self, request: Request) -> Response:
        """One round that teaches the game. Its cups are fixed, and nothing is stored."""
        found = view_lesson(self.query(LessonQuery)["said"])
        told = {"cups": found.cups, "sentences": found.sentences, "choices": list(found.choices)}
        return Response(told | {"bids": list(map(code_of, found.bids))})
