from functools import cache, lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.deal import Cup
from games.engine.moves import counts_as
from games.values.emblems import Emblem
from games.wording.bids import face_name

SHORT_NAME = 20


def name(text: str) -> SafeString:
    """Isolates a name, so that right-to-left text does not reorder the sentence around it."""
    return format_html("<bdi>{}</bdi>", text)


def short_name(text: str) -> SafeString:
    """Shortens a name for a sentence, where CSS cannot cut it without leaving a gap."""
    return name(text if len(text) <= SHORT_NAME else f"{text[: SHORT_NAME - 2].rstrip()}…")


@cache
def emblem(of: Emblem) -> SafeString:
    """Screen readers skip an emblem, because the name is always beside it."""
    return format_html(
        '<i class="emblem {}" data-picture="{}" aria-hidden="true"></i>', of.colour, of.picture
    )


def sentence(template: str, **parts: object) -> SafeString:
    """Fills a translated sentence, escaping every part that is not already HTML."""
    safe = {key: format_html("{}", part) for key, part in parts.items()}
    return mark_safe(escape(template) % safe)


def die(face: int, style: str = "") -> SafeString:
    return _drawn(f"die d{face} {style}".strip(), face_name(face, 1))


@lru_cache(maxsize=256)
def _drawn(classes: str, label: str) -> SafeString:
    return format_html('<i class="{}" role="img" aria-label="{}"></i>', classes, label)


@cache
def pips(face: int) -> SafeString:
    """Draws a die that screen readers skip, for use beside its name."""
    return format_html('<i class="die d{}" aria-hidden="true"></i>', face)


def cup(dice: Cup, counting: int | None, *, aces_wild: bool) -> SafeString:
    """With a face to count, the dice that match it light up and the rest dim."""

    def style(each: int) -> str:
        if counting is None:
            return ""
        return "hit" if counts_as(each, counting, aces_wild=aces_wild) else "miss"

    drawn = mark_safe("".join(die(each, style(each)) for each in dice))
    return format_html('<span class="lifted">{}</span>', drawn)
