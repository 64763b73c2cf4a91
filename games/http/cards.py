"""A finished game as one picture, to send to the family's chat."""

from textwrap import wrap

from django.template.loader import render_to_string
from django.utils.text import Truncator

from games.projections.finale import Finale
from games.projections.game import GameView

# SVG does not wrap, so these are counts of characters that fit the card.
NAME, TITLE, LINE = 16, 30, 50
FIRST_ROW, ROW, FACT_LINE, MARGIN = 400, 52, 28, 44


def result_card(game: GameView, finale: Finale) -> str:
    # With no outright winner, everyone is listed by place.
    winner = None if game.winner is None else game.seats[game.winner]
    others = [seat for seat in finale.places if seat != winner]
    rows = [
        (seat, Truncator(seat.name).chars(NAME + 6), FIRST_ROW + ROW * index)
        for index, seat in enumerate(others)
    ]
    top = FIRST_ROW + ROW * len(rows) + FACT_LINE // 2
    lines = []
    for fact in finale.facts:
        for text in wrap(fact.sentence % {"name": Truncator(fact.seat.name).chars(NAME)}, LINE):
            lines.append((text, top))
            top += FACT_LINE
        top += FACT_LINE // 2
    context = {
        "title": Truncator(game.name).chars(TITLE),
        "winner": winner,
        "winners_name": winner and Truncator(winner.name).chars(NAME),
        "rounds": finale.rounds,
        "rows": rows,
        "lines": lines,
        "height": top + MARGIN,
    }
    return render_to_string("table/card.svg", context)
