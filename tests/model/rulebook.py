"""The list of rules, and the count of what became of each."""

from collections import Counter, defaultdict

RULES = {}
"""Each rule's weight."""


def rule(weight):
    """A rule is given the `World`, picks from its `rows`, and calls an action through `do`.

    One with nobody to pick is skipped cheaply, so a rule that carries on what another began can
    have a large weight.
    """

    def add(function):
        RULES[function] = weight
        return function

    return add


class Tally:
    OUTCOMES = ("took effect", "no change", "refused", "skipped")

    def __init__(self):
        self.outcomes = defaultdict(Counter)
        self.reached = Counter()
        self.stories = 0

    def idle_rules(self):
        return [each.__name__ for each in RULES if not self.outcomes[each]["took effect"]]

    def __str__(self):
        totals = sum(self.outcomes.values(), Counter())
        lines = [(each.__name__, self.outcomes[each]) for each in RULES]
        return "\n".join(
            [
                f"{self.stories} stories".ljust(32) + "".join(f"{n:>13}" for n in self.OUTCOMES),
                *(
                    f"{name:32}" + "".join(f"{counts[each]:13}" for each in self.OUTCOMES)
                    for name, counts in [*lines, ("all", totals)]
                ),
                *(f"{name:32}{times:13}" for name, times in sorted(self.reached.items())),
            ]
        )
