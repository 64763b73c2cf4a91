"""Template tags and filters, available in every template."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal

from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.delivery.channels.services import addresses
from games.engine.moves import Bid
from games.engine.styles import STYLES
from games.http.sessions import current_player
from games.identifiers import new_id
from games.moderation.standing import why_barred
from games.plumbing import links
from games.projections.game import GameView
from games.projections.ladder import rung_above, rung_played
from games.projections.lists import cups_waiting
from games.projections.notices import unread_count
from games.projections.summaries import GameSummary
from games.values.seasons import shown_points
from games.values.talk import Taunt
from games.web import markup
from games.wording import bids, chances, paces, rules, times
from games.wording.coaching import bot_characters, habit_of
from games.wording.plans import style_name
from games.wording.taunts import taunt_text

register = template.Library()

register.filter("die", markup.die)
register.filter("pips", markup.pips)
register.filter("emblem", markup.emblem)
register.filter("day", times.day)
register.filter("name", markup.name)
register.filter("short_name", markup.short_name)
register.filter("in_words", bids.bid_in_words)
register.filter("face_name", bids.face_name)
register.filter("duration", rules.duration)
register.filter("percent", chances.percent)
register.filter("host", addresses.host_of)
register.filter("moment", times.moment)
register.filter("portrait", links.portrait_of)
register.filter("time_left", markup.time_left)
register.filter("time_ago", markup.time_ago)
register.filter("qr", markup.qr)
register.filter("beat", markup.beat)
register.filter("habit", habit_of)
register.simple_tag(bot_characters)
register.simple_tag(rung_played)
register.simple_tag(rung_above)
register.simple_tag(new_id, name="nonce")


@register.simple_tag
def dice(digits: str, counting: int | None = None, wild: bool = True) -> SafeString:
    """A pictured cup, with the dice that count as a face lit up."""
    return markup.cup(tuple(map(int, digits)), counting, aces_wild=wild)


@register.simple_tag
def bid_chip(quantity: int, face: int) -> SafeString:
    return format_html(
        '<span class="chip" role="img" aria-label="{}">{}{}</span>',
        bids.bid_in_words(Bid(quantity, face)),
        quantity,
        markup.pips(face),
    )


@register.simple_tag
def mail_is_set_up() -> bool:
    return bool(settings.MAIL_IS_SET_UP)


@register.simple_tag
def plan_styles() -> list[tuple[str, str]]:
    return [(style, style_name(style)) for style in STYLES]


@register.simple_tag
def taunts() -> list[tuple[str, str]]:
    return [(taunt, taunt_text(taunt)) for taunt in Taunt.values]


@register.filter
def as_points(parts: int | None) -> Decimal | str:
    return "\N{EN DASH}" if parts is None else shown_points(parts)


@register.filter
def rules_name(game: GameView | GameSummary) -> str:
    return rules.rules_name(game.preset, game.rules)


@register.filter
def rules_in_words(game: GameView) -> list[str]:
    clock = rules.describe_clock(game.clock, in_a_season=game.leg is not None)
    return [
        *rules.describe_rules(game.rules),
        *rules.describe_hints(game.hints),
        *rules.describe_rated(game.rated),
        clock,
    ]


@register.filter
def length_in_words(game: GameView) -> list[str]:
    return paces.describe_length(game.rules, game.clock, game.max_players)


@register.filter
def as_shown(field: BoundField) -> SafeString:
    """Renders a field's initial value as a hidden input, so that a change can be detected."""
    return field.as_hidden(only_initial=True)


@register.filter
def at_seq(by_seq: Mapping[int, str], order: tuple[int, int]) -> str:
    return by_seq.get(order[0], "")


@register.filter
def count_up(count: int) -> range:
    return range(1, count + 1)


@register.filter
def unread_notices(request: HttpRequest) -> int:
    player = current_player(request)
    return unread_count(player) if player else 0


@register.filter
def bar(request: HttpRequest) -> str:
    player = current_player(request) if request else None
    return why_barred(player) if player else ""


@register.filter
def holiday_end(request: HttpRequest) -> datetime | None:
    player = current_player(request)
    return player.holiday_end(timezone.now()) if player else None


@register.filter
def my_turns(request: HttpRequest) -> int:
    player = current_player(request)
    return cups_waiting(player) if player else 0
