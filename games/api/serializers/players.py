from rest_framework import serializers as s

from games.accounts.models import FaceNames
from games.api.serializers.common import Output
from games.notifications.models import Kind


class Player(Output):
    id = s.CharField(source="public_id")
    name = s.CharField()


class Credentials(Output):
    token = s.CharField(help_text="Shown only here. Send it as `Authorization: Bearer <token>`.")
    player = Player()


class Me(Player):
    email = s.EmailField(allow_null=True, help_text="Null until an address is verified.")
    has_recovery_code = s.BooleanField()
    language = s.CharField()
    time_zone = s.CharField(allow_null=True)
    face_names = s.ChoiceField(FaceNames.values)
    odds_hint = s.BooleanField()


class IssuedCode(Output):
    code = s.CharField()
    expires_at = s.DateTimeField(allow_null=True)


class Flow(Output):
    flow = s.CharField(help_text="Send this back with the mailed code.")


class Notification(Output):
    id = s.IntegerField()
    kind = s.ChoiceField(Kind.values)
    game = s.CharField(help_text="The game's id.")
    created_at = s.DateTimeField()
    read = s.BooleanField()
