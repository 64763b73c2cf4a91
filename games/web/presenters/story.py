"""A game's events as the lines of its story."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.moves import Bid
from games.projections.events import EventView
from games.projections.game import GameView
from games.web import markup
from games.web.presenters.reveal import RevealCard, reveal_card
from games.wording.bids import bid_in_words


@dataclass(frozen=True, slots=True)
class Line:
    event: EventView
    text: str = ""
    face: int | None = None
    mine: bool = False
    reveal: RevealCard | None = None


def story(game: GameView, events: Iterable[EventView]) -> list[Line]:
    return [line for event in events if (line := _line(game, event))]


def _line(game: GameView, event: EventView) -> Line | None:
    details = event.details

    def about(template: str, seat: str = "seat", **parts: object) -> str:
        return markup.sentence(template, name=markup.name(game.seats[details[seat]].name), **parts)

    match event.type:
        case "round_started" if details["palifico"]:
            text = _("Round %(round)s is palifico. %(name)s opens.")
            return Line(event, about(text, "opener", round=event.round))
        case "round_started":
            text = _("Round %(round)s. %(name)s opens.")
            return Line(event, about(text, "opener", round=event.round))
        case "bid":
            bid = bid_in_words(Bid(details["quantity"], details["face"]))
            mine = game.you is not None and game.you.seat == details["seat"]
            return Line(event, about("%(name)s: %(bid)s", bid=bid), details["face"], mine)
        case "reveal":
            return Line(event, reveal=reveal_card(game, event))
        case "resigned" if details["forfeit"]:
            return Line(event, about(_("%(name)s ran out of time and forfeits.")))
        case "resigned":
            return Line(event, about(_("%(name)s resigns.")))
        case "eliminated":
            return Line(event, about(_("%(name)s is out.")))
        case "finished":
            return Line(event, about(_("%(name)s wins the game."), "winner"))
        case "cancelled":
            return Line(event, _("A moderator cancelled this game."))
    return None
