"""How each of a player's channels really stands, and how its last notice went."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.delivery.channels.registry import CHANNELS
from games.notifications import notice_choices
from games.notifications.destinations import reach_of
from games.notifications.models import Channel, Delivery, Notification
from games.wording.services import advice_for

STATES = ("on", "off", "died", "no_destination", "no_mail_server")
RESULTS = ("sent", "failed", "retrying", "waiting")


@dataclass(frozen=True, slots=True)
class ChannelState:
    state: str
    last_result: str | None
    last_at: datetime | None
    cause: str = ""

    @property
    def advice(self) -> str:
        return advice_for(self.cause) if self.is_trouble else ""

    @property
    def is_trouble(self) -> bool:
        return self.state == "died" or self.last_result in ("failed", "retrying")

    @property
    def words(self) -> str:
        return {
            "on": _("Notices this way are on."),
            "off": _("Notices this way are off. Tick a topic in the notice settings to get them."),
            "died": _("Our notices were refused, so we have switched this off."),
        }.get(self.state, "")

    @property
    def last_words(self) -> str:
        return {
            "sent": _("The last one was sent"),
            "failed": _("The last one could not be delivered"),
            "retrying": _("The last one has not got through yet, and we are still trying"),
            "waiting": _("One is waiting to go out"),
        }.get(self.last_result or "", "")


def channel_states(player: Player) -> dict[str, ChannelState]:
    reached = {each.channel for each in reach_of(player)}
    return {name: _state_of(player, name, is_reached=name in reached) for name in CHANNELS}


def left_out_of_a_test(states: Mapping[str, ChannelState]) -> list[str]:
    """Returns a sentence for each channel that is set up but off, saying why a test skips it."""
    causes = {
        "off": _("%(channel)s: every topic is off, so no test goes that way. Tick one first."),
        "died": _(
            "%(channel)s: our notices were refused, so it is off, and no test goes that way."
        ),
    }
    return [
        causes[each.state] % {"channel": CHANNELS[name].label}
        for name, each in states.items()
        if each.state in causes
    ]


def _state_of(player: Player, channel: str, *, is_reached: bool) -> ChannelState:
    if channel == Channel.EMAIL and not settings.MAIL_IS_SET_UP:
        return ChannelState("no_mail_server", None, None)
    tried = Delivery.objects.filter(player=player, channel=channel)
    last = tried.exclude(outcome=Delivery.Outcome.DISCARDED).order_by("pk").last()
    cause = last.cause if last and channel == Channel.HOOK else ""
    if is_reached and notice_choices.topics(player, channel):
        state = "on"
    else:
        state = "off" if is_reached else "no_destination"
        deaths = Notification.objects.filter(player=player, kind=CHANNELS[channel].when_dead)
        if (death := deaths.order_by("pk").last()) and not (
            last and last.created_at > death.created_at
        ):
            # A dead address takes its deliveries with it, so only its notice has the cause.
            cause = death.detail["cause"] if death.detail and channel == Channel.HOOK else ""
            return ChannelState("died", "failed", death.created_at, cause)
    if last is None:
        return ChannelState(state, None, None)
    is_retrying = last.attempts > last.sending
    return ChannelState(
        state, last.outcome or ("retrying" if is_retrying else "waiting"), last.created_at, cause
    )
