from typing import Any

from rest_framework import serializers as s

from games.accounts.models import ApiToken
from games.actions.people import passwords
from games.api.serializers.common import Output
from games.api.serializers.fields import Choice, Input, Integer, Name, Prose, Text
from games.api.serializers.requests import EmailRequest
from games.moderation.models import REASON_LENGTH, Report, Verdict


class PasswordRequest(Input):
    password = Text(max_length=passwords.LONGEST, trim_whitespace=False)


class PasswordSignInRequest(EmailRequest, PasswordRequest):
    pass


class MergeRequest(Input):
    token = Text(max_length=200, help_text="The guest's, which then stops working.")


class Merged(Output):
    games = s.IntegerField()
    given_up = s.IntegerField(help_text="Open tables at which both sat. The guest has left them.")


class TokenRequest(Input):
    name = Name(ApiToken.NAME_LENGTH)
    scope = Choice(ApiToken.Scope.values, default="play")


class Token(Output):
    id = s.IntegerField()
    name = s.CharField(allow_blank=True, help_text="Empty for one that came from signing in.")
    scope = s.ChoiceField(ApiToken.Scope.values)
    created_at = s.DateTimeField()
    last_used = s.DateField(allow_null=True)


class NewToken(Token):
    token = s.CharField(help_text="Shown only here.")


class Browser(Output):
    id = s.IntegerField()
    name = s.CharField(allow_blank=True)
    last_seen = s.DateField()


class Sanction(Output):
    kind = s.ChoiceField(Verdict.values)
    reason = s.CharField()
    created_at = s.DateTimeField()
    until = s.DateTimeField(allow_null=True)
    in_force = s.BooleanField(source="is_in_force")
    names = s.ListField(child=s.CharField(), help_text="Those that it reset.")
    undone_at = s.DateTimeField(allow_null=True, help_text="Set if it was a mistake.")


class AnyReportRequest(Input):
    player = Text(
        max_length=32, required=False, help_text="Needed, except for a table's or a club's name."
    )
    reason = Prose(REASON_LENGTH)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        of_a_place = attrs["about"] in (Report.About.TABLE_NAME, Report.About.CLUB_NAME)
        if "player" not in attrs and not of_a_place:
            missing = self.fields["player"].error_messages["required"]
            raise s.ValidationError({"player": missing}, code="required")
        return attrs


class ReportRequest(AnyReportRequest):
    about = Choice(
        [each for each in Report.About.values if each != Report.About.CLUB_NAME],
        help_text="`name` leaves a moderator to tell whether the player's or the table's is meant.",
    )
    message = Integer(1, 2**63 - 1, required=False, help_text="Its id, if it is about a message.")
