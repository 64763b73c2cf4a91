from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.actions.people.preferences import check_quiet_hours
from games.delivery.channels.push.devices import LONGEST_ENDPOINT
from games.delivery.channels.registry import CHANNELS
from games.delivery.channels.services import addresses
from games.notifications.models import Service
from games.notifications.notice_choices import Topic

TOPICS = [
    (Topic.TURNS, _("It is my turn")),
    (Topic.REMINDERS, _("Reminders and time-outs")),
    (Topic.RESULTS, _("Results and rematches")),
    (Topic.TABLES, _("Other news from a table")),
]


def _time(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, widget=forms.TimeInput({"type": "time"}, format="%H:%M"))


class NoticeSettingsForm(forms.Form):
    talk_notices = forms.BooleanField(
        label=_("Count table talk as news from a table"), required=False
    )
    quiet_from = _time(_("From"))
    quiet_until = _time(_("Until"))

    def clean(self) -> None:
        if not self.errors:
            check_quiet_hours(self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"])


NoticeSettingsForm.base_fields |= {
    name: forms.MultipleChoiceField(choices=TOPICS, required=False) for name in CHANNELS
}


class DeviceForm(forms.Form):
    endpoint = forms.CharField(max_length=LONGEST_ENDPOINT)
    p256dh = forms.CharField(max_length=128, required=False)
    auth = forms.CharField(max_length=32, required=False)


class AddressForm(forms.Form):
    service = forms.ChoiceField(label=_("Service"), choices=Service.choices)
    address = forms.CharField(
        label=_("Its address"),
        max_length=addresses.LONGEST,
        widget=forms.TextInput(
            {"inputmode": "url", "autocapitalize": "none", "autocomplete": "off"}
        ),
    )
