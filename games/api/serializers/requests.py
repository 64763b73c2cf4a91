"""What a client may send."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import serializers

from games.accounts.models import FaceNames
from games.accounts.voices import zone_names
from games.api.serializers.fields import (
    LARGEST_INTEGER,
    Boolean,
    Choice,
    Input,
    Integer,
    Items,
    Name,
    PlayerName,
    Text,
    TypedBoolean,
    TypedNumber,
)
from games.api.serializers.player_shapes import QuietHours
from games.api.serializers.rules import RuleOverrides
from games.bots.levels import LEVELS
from games.engine.moves import Bid, Call
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, MOST_DICE, PRESETS
from games.values.clocks import (
    MAX_GAME_SECONDS,
    MAX_ROUND_SECONDS,
    MAX_TURN_SECONDS,
    MIN_GAME_SECONDS,
    MIN_ROUND_SECONDS,
    MIN_TURN_SECONDS,
    OnTimeout,
)
from games.values.emblems import ANIMALS, COLOURS
from games.values.names import TABLE_NAME_LENGTH
from games.values.paces import PACES
from games.values.pairing import Challengers
from games.values.tables import Visibility

Query = serializers.Serializer[Any]


def time_zone_field() -> Text:
    def require_known(name: str) -> None:
        if name not in zone_names():
            raise serializers.ValidationError(_("Name a time zone, such as America/Lima."))

    about = "An IANA name, such as America/Lima."
    return Text(required=False, help_text=about, validators=[require_known])


class NameRequest(Input):
    name = PlayerName()
    invite = Text(max_length=2000, required=False, help_text="Where sign-up is by invitation only.")
    program = Boolean(required=False, help_text="Marks the player as a program, for good.")


class PreferencesRequest(Input):
    name = PlayerName(required=False)
    language = Choice(dict(settings.LANGUAGES), required=False)
    time_zone = time_zone_field()
    face_names = Choice(FaceNames.values, required=False)
    animal = Choice(ANIMALS, required=False, help_text="For your emblem.")
    colour = Choice(COLOURS, required=False, help_text="For your emblem.")
    odds_hint = Boolean(required=False, help_text="Show the odds on the web.")
    quiet_hours = QuietHours(required=False)
    talk_notices = Boolean(required=False, help_text="Have table talk give a notice.")
    challenges_from = Choice(
        Challengers.values, required=False, help_text="`known` is past opponents and club mates."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if hours := attrs.pop("quiet_hours", None):
            attrs |= {"quiet_from": hours["begin"], "quiet_until": hours["end"]}
        return attrs


class ClockRequest(Input):
    turn_seconds = Integer(MIN_TURN_SECONDS, MAX_TURN_SECONDS, allow_null=True, required=False)
    round_seconds = Integer(
        MIN_ROUND_SECONDS,
        MAX_ROUND_SECONDS,
        allow_null=True,
        required=False,
        help_text="A bell for the round, instead of a clock for the turn.",
    )
    game_seconds = Integer(
        MIN_GAME_SECONDS,
        MAX_GAME_SECONDS,
        allow_null=True,
        required=False,
        help_text="A bell for the whole game. It needs `at_once`.",
    )
    on_timeout = Choice(OnTimeout.values, required=False)


class TermsRequest(Input):
    preset = Choice(PRESETS, allow_null=True, required=False)
    pace = Choice(
        PACES,
        required=False,
        help_text="Sets what `GET paces/` lists for it, unless you send those.",
    )
    rules = RuleOverrides(
        required=False, help_text="Overrides `preset`, or without one the game's present rules."
    )
    clock = ClockRequest(required=False)


class SettingsRequest(TermsRequest):
    name = Name(TABLE_NAME_LENGTH, allow_blank=True, required=False)
    max_players = Integer(MIN_PLAYERS, MAX_PLAYERS, required=False)
    starts_when_full = Boolean(required=False, help_text="Deal as the last seat is taken.")
    visibility = Choice(Visibility.values, required=False)
    rated = Boolean(required=False, help_text="Only for people with a verified address.")
    hints = Boolean(required=False, help_text="Whether players may be shown the odds.")


class SeekRequest(Input):
    pace = Choice(PACES, help_text="The front page offers `evening` and `all_at_once`.")


class JoinRequest(Input):
    invite = Text(max_length=2000, required=False, allow_blank=True, allow_null=True)


class BotRequest(Input):
    level = Choice(LEVELS, default="normal")


class PuzzleRequest(Input):
    move = Text(max_length=16, help_text="One of the puzzle's `choices`.")
    ticket = Text(
        max_length=100, required=False, allow_null=True, help_text="As the puzzle gave it to you."
    )


class VersionRequest(Input):
    version = Integer()


class RoundRequest(Input):
    round = Integer(
        1, source="round_number", required=False, allow_null=True, help_text="One of `open_rounds`."
    )


class TurnRequest(RoundRequest):
    version = Integer(help_text="With `round`, that round's own. Without, the game's.")


class RemoveRequest(VersionRequest):
    seat = Integer(0, MAX_PLAYERS - 1)


class OrderRequest(VersionRequest):
    order = Items(
        Integer(0, MAX_PLAYERS - 1),
        MAX_PLAYERS,
        help_text="The present seat numbers, in the new order.",
    )


class MoveRequest(TurnRequest):
    type = Choice(["bid", *(call.value for call in Call)])
    quantity = Integer(1, required=False, allow_null=True, help_text="For a bid.")
    face = Integer(1, 6, required=False, allow_null=True, help_text="For a bid.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        is_bid = attrs["type"] == "bid"
        message = _("A bid needs this.") if is_bid else _("Only a bid has this.")
        wrong = [key for key in ("quantity", "face") if (attrs.get(key) is not None) != is_bid]
        if wrong:
            raise serializers.ValidationError(dict.fromkeys(wrong, message))
        move = Bid(attrs["quantity"], attrs["face"]) if is_bid else Call(attrs["type"])
        return {
            "version": attrs["version"],
            "round_number": attrs.get("round_number"),
            "move": move,
        }


class CodeRequest(Input):
    code = Text(max_length=200)


class EmailRequest(Input):
    email = Text(max_length=254)


class MailedCodeRequest(CodeRequest):
    flow = Text(max_length=200, help_text="From the request that sent the code.")


class ReadRequest(Input):
    through = Text(max_length=32, required=False, help_text="The newest id to mark. Default: all.")


class OffsetQuery(Query):
    offset = serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER, default=0)


class GamesQuery(OffsetQuery):
    turn = Choice(["mine"], required=False, help_text="Keeps the games that wait for you.")


class LeaderboardQuery(Query):
    of = Choice(["people", "programs"], default="people")


class LobbyQuery(OffsetQuery):
    status = Choice(["waiting", "playing"], default="waiting")


class RoundQuery(Query):
    round = serializers.IntegerField(min_value=1, max_value=LARGEST_INTEGER, required=False)


class EventsQuery(Query):
    after = serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER, default=0)


class NotificationsQuery(Query):
    before = Text(max_length=32, required=False)
    after = Text(max_length=32, required=False, help_text="Only newer ones, oldest first.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) > 1:
            raise serializers.ValidationError({"after": _("Send before or after, not both.")})
        return attrs


class PuzzlesQuery(Query):
    before = serializers.IntegerField(min_value=1, max_value=LARGEST_INTEGER, required=False)


class InviteQuery(Query):
    onward = serializers.BooleanField(default=False, help_text="Go on to its latest rematch.")


class LessonQuery(Query):
    said = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="Your moves so far: `3x4,dudo`."
    )


class OddsQuery(Query):
    unseen = TypedNumber(0, MOST_DICE, help_text="The dice outside your cup.")
    need = TypedNumber(-LARGEST_INTEGER, LARGEST_INTEGER, help_text="The bid, less what you hold.")
    wild = TypedBoolean(default=True, help_text="A die matches 1 in 3, not 1 in 6.")
