from typing import Any

from rest_framework import serializers as s

from games.accounts.models import FaceNames
from games.actions.people.preferences import check_quiet_hours
from games.api.serializers.common import Emblem, Output
from games.api.serializers.fields import Input, TimeOfDay
from games.values.pairing import Challengers


class Player(Output):
    id = s.CharField(source="public_id")
    name = s.CharField()
    program = s.BooleanField(source="is_program", help_text="Declared at sign-up.")


class Credentials(Output):
    token = s.CharField(help_text="Shown only here. Send it as `Authorization: Bearer <token>`.")
    player = Player()


class QuietHours(Input):
    begin = TimeOfDay()
    end = TimeOfDay(help_text="The same as `begin` for no quiet hours.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        check_quiet_hours(attrs["begin"], attrs["end"])
        return attrs


class Me(Player):
    email = s.EmailField(allow_null=True, help_text="Null until an address is verified.")
    has_recovery_code = s.BooleanField()
    language = s.CharField()
    time_zone = s.CharField(allow_null=True)
    face_names = s.ChoiceField(FaceNames.values)
    emblem = Emblem()
    odds_hint = s.BooleanField()
    talk_notices = s.BooleanField()
    challenges_from = s.ChoiceField(Challengers.values)
    quiet_hours = QuietHours(help_text="They apply once the time zone is known.")


class IssuedCode(Output):
    code = s.CharField()
    expires_at = s.DateTimeField(allow_null=True)


class Flow(Output):
    flow = s.CharField(help_text="Send this back with the mailed code.")
