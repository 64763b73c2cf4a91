"""Whatever people, moderators and the clock do, in whatever order, every check holds.

`DUDO_TEST_MODEL_SEEDS=100-130` runs those seeds in place of the usual one. Given a single seed, it
also shortens a story that fails, which takes up to five minutes. With `-s` it prints how often
each rule took effect.
"""

import os

from hypothesis import HealthCheck, Phase, Verbosity, seed
from hypothesis import settings as hypothesis_settings
from hypothesis.stateful import run_state_machine_as_test

from tests.model.machine import Site
from tests.model.rulebook import Tally

ASKED = os.environ.get("DUDO_TEST_MODEL_SEEDS", "")
QUICK = "1"
MOST_IDLE = 6
"""A short run misses a few rare rules, and which ones changes with the code."""
ENOUGH_FOR_EVERY_RULE = 40
DEEP_STATES = ("a champion", "a place passed", "a season waiting")

RUN = hypothesis_settings(
    # After ten, Hypothesis mostly varies the stories that it has, and a new seed finds more.
    max_examples=8,
    stateful_step_count=220,
    phases=[Phase.generate, Phase.shrink] if ASKED.isdecimal() else [Phase.generate],
    deadline=None,
    database=None,
    derandomize=False,
    report_multiple_bugs=False,
    suppress_health_check=[
        HealthCheck.too_slow,
        HealthCheck.data_too_large,
        HealthCheck.large_base_example,
    ],
    # The story in words says more than the list of each step's luck.
    verbosity=Verbosity.quiet,
)


def _seeded(number, tally):
    return seed(number)(lambda: Site(tally, number))


def test_no_story_breaks_what_must_always_hold(db, settings):
    settings.RATE_LIMITS = False
    tally = Tally()
    first, _, last = (ASKED or QUICK).partition("-")
    for number in range(int(first), int(last or first) + 1):
        try:
            run_state_machine_as_test(_seeded(number, tally), settings=RUN)
        except Exception as error:
            error.add_note(f"Run it again, and shorten it, with DUDO_TEST_MODEL_SEEDS={number}")
            raise
        print(f"Seed {number} holds", flush=True)  # noqa: T201 - a long run shows how far it is
    print(tally)  # noqa: T201 - pytest shows it with -s, or if what follows fails
    if not ASKED or tally.stories >= ENOUGH_FOR_EVERY_RULE:
        idle = tally.idle_rules()
        assert len(idle) <= (0 if ASKED else MOST_IDLE), f"{idle} never took effect"
        assert [state for state in DEEP_STATES if not tally.reached[state]] == []
