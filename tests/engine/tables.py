"""Positions drawn as text: `table("22356 - 14456")` is three seats, the middle one out."""

from dataclasses import replace
from random import Random

from hypothesis import strategies

from games.engine import play
from games.engine.deal import SealedCups, dealer_from
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call
from games.engine.rules import OPTIONS, PRESETS, Rules
from games.engine.state import Position, State

A, B, C, D = range(4)


def cups_of(text):
    return tuple(tuple(int(die) for die in cup.strip("-")) for cup in text.split())


def move_of(text):
    return Bid(*map(int, text.split("x"))) if "x" in text else Call(text)


class Table:
    def __init__(self, state):
        self.state = state
        self.events = ()
        self.dealer = dealer_from(Random(0))

    @property
    def position(self):
        return self.state.position

    @property
    def legal(self):
        return legal_moves(self.position)

    @property
    def reveal(self):
        return next(event for event in self.events if event.type == "reveal")

    def says(self, moves):
        for text in moves.split():
            self._take(play.play(self.state, self.position.turn, move_of(text), self.dealer))
        return self

    def resigns(self, seat):
        self._take(play.resign(self.state, seat, self.dealer))
        return self

    def is_voided(self):
        self._take(play.void_round(self.state, self.dealer))
        return self

    def holding(self, cups):
        self.state = replace(self.state, deal=SealedCups(cups_of(cups), "00"))
        assert tuple(map(len, self.state.deal.cups)) == self.position.dice
        return self

    def _take(self, step):
        self.state, self.events = step.state, step.events


def table(cups="23456 23456 23456", *, preset="dudo", turn=A, in_palifico=False, **options):
    held = cups_of(cups)
    position = Position(
        rules=PRESETS[preset].overridden(options),
        dice=tuple(map(len, held)),
        round=1,
        opener=turn,
        turn=turn,
        palifico=in_palifico,
        out=tuple(seat for seat, cup in enumerate(held) if not cup),
    )
    return Table(State(position, SealedCups(held, "00")))


def _consistent(options):
    if options["rounds"]:
        options |= {
            "loss": "fixed",
            "palifico": "always" if options["palifico"] == "always" else "off",
        }
    else:
        options["at_once"] = False
    if options["loss"] == "gap":
        palifico = "always" if options["palifico"] == "always" else "off"
        options |= {"pika": False, "dudo_penalty": 1, "bluff_penalty": 1, "palifico": palifico}
    if not options["wilds"]:
        options["ace_bids"] = "plain"
    if options["pika"]:
        options["dudo_penalty"] = 2
    return Rules(**options)


_ANY = {option: strategies.sampled_from(values) for option, values in OPTIONS.items()}
any_rules = strategies.fixed_dictionaries(_ANY | {"rounds": strategies.none()}).map(_consistent)
"""Any rules for dice."""
any_rules_for_matchsticks = strategies.fixed_dictionaries(
    _ANY | {"rounds": strategies.sampled_from(OPTIONS["rounds"][1:])}
).map(_consistent)
