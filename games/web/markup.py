from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache

import segno
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine.deal import Cup
from games.engine.moves import counts_as
from games.plumbing.links import portrait_of
from games.values.emblems import Emblem
from games.wording import times
from games.wording.bids import face_name

SHORT_NAME = 20


@lru_cache(maxsize=4096, typed=True)
def name(text: str) -> SafeString:
    """Isolates a name, so that right-to-left text does not reorder the sentence around it."""
    return format_html("<bdi>{}</bdi>", text)


def short_name(text: str) -> SafeString:
    """Shortens a name for a sentence, where CSS cannot cut it without leaving a gap."""
    return name(text if len(text) <= SHORT_NAME else f"{text[: SHORT_NAME - 2].rstrip()}…")


@cache
def emblem(of: Emblem) -> SafeString:
    """Screen readers skip an emblem, because the name is always beside it."""
    if of.level:
        drawn = '<i class="emblem {}" aria-hidden="true"><img src="{}" alt=""></i>'
        return format_html(drawn, of.colour, portrait_of(of.level))
    return format_html(
        '<i class="emblem {}" data-picture="{}" aria-hidden="true"></i>', of.colour, of.picture
    )


def qr(link: str) -> SafeString:
    code = segno.make_qr(link)
    return mark_safe(
        code.svg_inline(omitsize=True, light="#fff", title=_("QR code"), svgclass="qr")
    )


def sentence(template: str, **parts: object) -> SafeString:
    """Fills a translated sentence, escaping every part that is not already HTML."""
    safe = {key: format_html("{}", part) for key, part in parts.items()}
    return mark_safe(escape(template) % safe)


def die(face: int, style: str = "") -> SafeString:
    return _drawn(f"die d{face} {style}".strip(), face_name(face, 1))


@lru_cache(maxsize=1024)
def _drawn(classes: str, label: str) -> SafeString:
    return format_html('<i class="{}" role="img" aria-label="{}"></i>', classes, label)


@cache
def pips(face: int) -> SafeString:
    """Draws a die that screen readers skip, for use beside its name."""
    return format_html('<i class="die d{}" aria-hidden="true"></i>', face)


def beat(number: int) -> str:
    """Classes that give reveal.css a number. The security policy allows no inline style."""
    return f"tens-{number // 10} units-{number % 10}"


def cup(
    dice: Cup, counting: int | None, *, aces_wild: bool, beats: Iterator[int] | None = None
) -> SafeString:
    """With a face to count, the dice that match it light up, each on its beat, and the rest dim."""

    def style(each: int) -> str:
        if counting is None:
            return ""
        if not counts_as(each, counting, aces_wild=aces_wild):
            return "miss"
        return f"hit {beat(next(beats))}" if beats else "hit"

    drawn = mark_safe("".join(die(each, style(each)) for each in dice))
    return format_html('<span class="lifted">{}</span>', drawn)


def time_left(deadline: datetime) -> SafeString:
    return _time(deadline, "left", times.time_left(deadline))


def time_ago(moment: datetime) -> SafeString:
    return _time(moment, "ago", times.time_ago(moment))


def _time(moment: datetime, kind: str, words: str) -> SafeString:
    stamp = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-kind="{}">{}</time>', stamp, kind, words)
