"""Hypothesis chooses the steps of a story, and shortens one that fails."""

from collections import Counter
from contextlib import contextmanager

from django.db import connection
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from games.values.refusals import RefusedError
from tests.model import rules  # noqa: F401 - importing them fills the rulebook
from tests.model.rulebook import RULES
from tests.model.world import NothingToDoError, World

# Hypothesis mixes the constants of every imported module into the integers that it draws, so they
# would depend on which tests had run before. No constant is bytes of this length.
LUCK = st.binary(min_size=11, max_size=11)
PROMPT_WORKERS = 0.8
"""At other times the next step overtakes them, as a request can."""


class Site(RuleBasedStateMachine):
    """It has one rule of Hypothesis's, which has no weights, and that picks one of ours.

    A step's luck decides all of it, dice too, so that it means the same when others are taken out.
    """

    def __init__(self, tally, seed):
        super().__init__()
        self.tally, self.world = tally, World(tally.reached)
        self.seed, self.drawn = seed, Counter()

    @initialize(luck=LUCK)
    def begin(self, luck):
        self.tally.stories += 1
        with self._playing(luck):
            self.world.begin()

    @rule(luck=LUCK)
    def step(self, luck):
        world = self.world
        with self._playing(luck):
            [chosen] = world.chance.choices(list(RULES), list(RULES.values()))
            outcome = self._outcome_of(chosen)
            self.tally.outcomes[chosen][outcome] += 1
            world.check()
            if outcome == "took effect" and world.maybe(PROMPT_WORKERS):
                world.run_the_workers()
            elif outcome == "took effect":
                world.say("  and the workers are late")

    def teardown(self):
        try:
            # Nothing is committed, which is when the database would look at its foreign keys.
            if not connection.needs_rollback:
                connection.check_constraints()
        finally:
            self.world.close()

    def _outcome_of(self, chosen):
        before = self.world.writes
        try:
            chosen(self.world)
        except NothingToDoError:
            return "skipped"
        except RefusedError as refusal:
            self.world.say("  refused:", refusal)
            return "refused"
        return "took effect" if self.world.writes > before else "no change"

    @contextmanager
    def _playing(self, luck):
        # Hypothesis likes to repeat a value, and a story of one step over and over shows little.
        self.drawn[luck] += 1
        self.world.chance.seed(f"{self.seed} {luck.hex()} {self.drawn[luck]}")
        try:
            yield
        except Exception as error:
            error.add_note("\n".join(["The story so far:", *self.world.story]))
            raise
