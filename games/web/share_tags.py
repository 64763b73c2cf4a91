"""Template tags for the buttons that send a ready sentence to a chat."""

import html
from typing import Any
from urllib.parse import quote

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from games.plumbing import links
from games.projections import daily
from games.web.presenters.previews import standings_in_words
from games.web.presenters.reveal import RevealCard
from games.wording import puzzles, sharing

register = template.Library()
button = register.inclusion_tag("partials/share_button.html", takes_context=True)

Context = dict[str, Any]


@button
def share_table(context: Context, label: str) -> Context:
    return _button(sharing.table_invite(context["game"].name), context["invite_link"], label)


@button
def share_summary(context: Context, summary: daily.Summary | None = None) -> Context:
    """With no summary given, it is that of the page's table."""
    summary = summary or daily.of_table(context["game"], context["pass_on"])
    link = links.absolute(summary.path, context["request"])
    return _button(summary.text, link, _("Send today's summary to the chat"))


@register.simple_tag(takes_context=True)
def reach(context: Context) -> str:
    """From where the links that this page offers can be opened."""
    return links.reach_of(links.absolute("/", context["request"]))


@register.inclusion_tag("partials/only_here.html")
def only_here(link: str = "") -> Context:
    return {"link": link, "has_base_url": bool(settings.BASE_URL)}


@button
def share_reveal(context: Context, card: RevealCard, label: str) -> Context:
    told = html.unescape(strip_tags(f"{card.heading}. {card.count} {card.verdict}"))
    return _button(told, _to_the_game(context, "replay_round", card.round), label, small=True)


@button
def share_result(context: Context, label: str) -> Context:
    game = context["game"]
    sentence = sharing.result(game.name, [seat.name for seat in game.winners])
    return _button(sentence, _to_the_game(context, "table"), label)


@button
def share_club(context: Context, label: str) -> Context:
    return _button(sharing.club_invite(context["club"].name), context["club_link"], label)


@button
def share_standings(context: Context, label: str) -> Context:
    club, season = context["club"], context["season"]
    path = f"{reverse('season', args=[club.id, season.number])}?invite={club.watch_key}"
    return _button(
        standings_in_words(club, season), links.absolute(path, context["request"]), label
    )


@button
def share_seat(context: Context, table: str, link: str, label: str) -> Context:
    return _button(sharing.seat_offer(table), link, label)


@button
def share_puzzle(context: Context, label: str) -> Context:
    puzzle = context["puzzle"]
    streak = context["record"].streak_through(puzzle.number)
    link = links.absolute(reverse("puzzle", args=[puzzle.number]), context["request"])
    return _button(puzzles.result(puzzle.number, puzzle.solution.is_best, streak), link, label)


def _to_the_game(context: Context, page: str, *more: int) -> str:
    path = reverse(page, args=[context["game"].id, *more]) + context["pass_on"]
    return links.absolute(path, context["request"])


def _button(sentence: str, link: str, label: str, *, small: bool = False) -> Context:
    if links.is_loopback(link):
        return {}
    whatsapp = f"https://wa.me/?text={quote(f'{sentence} {link}', safe='')}"
    return {"whatsapp": whatsapp, "label": label, "small": small}
