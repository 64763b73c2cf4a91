"""A player's strength, by OpenSkill's Plackett-Luce model, which takes a whole table's order."""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

FIRST_MU, FIRST_SIGMA = 25.0, 25 / 3
# Stretches the model's units to the familiar kind of figure, starting at 1000.
BASE, SCALE = 1000, 40


@dataclass(frozen=True, slots=True)
class Skill:
    mu: float = FIRST_MU
    sigma: float = FIRST_SIGMA

    @property
    def rating(self) -> int:
        """A cautious estimate of skill, so that one lucky game does not top a leaderboard."""
        return round(BASE + SCALE * (self.mu - 3 * self.sigma))


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    model = PlackettLuce(mu=FIRST_MU, sigma=FIRST_SIGMA)
    teams = [[model.rating(each.mu, each.sigma)] for each in skills]
    return [
        Skill(each.mu, each.sigma) for [each] in model.rate(teams, ranks=list(map(float, ranks)))
    ]
