"""Whether a notice whose time has come should go out now, later or never."""

from datetime import datetime

from games.notifications.models import ABOUT_A_TURN, Delivery, Kind
from games.notifications.notice_choices import wants
from games.projections.notices import Notice, last_looked
from games.values import quiet_hours
from games.values.presence import STILL_LOOKING


def is_needless(delivery: Delivery, notice: Notice) -> bool:
    assert delivery.player is not None
    # A turn that has been seen is still owed a move. Other news is done with once it is read.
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
    # Hours changed during a turn may now cover its deadline, and then the notice cannot wait.
    in_time = notice.deadline is None or morning < notice.deadline
    if morning > now and in_time and quiet_hours.apply_to(notice.turn_seconds):
        return morning
    if notice.kind == Kind.FINAL_WARNING:
        return now
    looked_at = last_looked(player, notice.game) if notice.game else None
    return max(now, looked_at + STILL_LOOKING) if looked_at else now
