"""Whether a notice whose time has come should go out now, later or never."""

from datetime import datetime

from games.notifications.models import ABOUT_A_TURN, Delivery, Kind
from games.notifications.notice_choices import wants
from games.projections.notices import Notice, last_looked
from games.values import quiet_hours
from games.values.presence import STILL_LOOKING


def is_needless(delivery: Delivery, notice: Notice) -> bool:
    assert delivery.player is not None
    # A call to move still matters after it is read. Other news need not be sent once it is read.
    seen = notice.read and notice.kind not in (*ABOUT_A_TURN, Kind.TEST)
    return notice.out_of_date or seen or not wants(delivery.player, delivery.channel, notice.kind)


def not_before(delivery: Delivery, notice: Notice, now: datetime) -> datetime:
    player = delivery.player
    assert player is not None
    if notice.kind == Kind.TEST:
        return now
    morning = player.quiet_hours.over_at(now)
    if morning > now and notice.has_bell:
        return morning
    # If quiet hours were changed to cover this turn's deadline, the notice cannot wait for morning.
    in_time = notice.deadline is None or morning < notice.deadline
    if morning > now and in_time and quiet_hours.apply_to(notice.turn_seconds):
        return morning
    # A slow table may be open on a forgotten screen. A live one is being watched.
    if notice.kind == Kind.FINAL_WARNING and not notice.is_live:
        return now
    looked_at = last_looked(player, notice.game) if notice.game else None
    return max(now, looked_at + STILL_LOOKING) if looked_at else now
