from dataclasses import dataclass

from games.engine import odds
from games.engine.deal import Cup
from games.engine.moves import ACE, Bid, counts_as
from games.web import markup
from games.web.presenters.charts import HEIGHT, WIDTH

# Counts less likely than this are left off the chart, unless they lie next to the bid.
TOO_SMALL_TO_DRAW = 0.001


@dataclass(frozen=True, slots=True)
class Bar:
    count: int
    chance: float
    makes_the_bid: bool
    is_labelled: bool
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True, slots=True)
class Answer:
    bid: Bid
    cup: str
    at_least: float
    exactly: float
    expected: float
    bars: list[Bar]


def answer(*, dice: int, cup: Cup, quantity: int, face: int, wild: bool) -> Answer:
    held = sum(counts_as(die, face, aces_wild=wild) for die in cup)
    unseen, aces_help = dice - len(cup), wild and face != ACE
    chances = {held + n: odds.exactly(unseen, n, wild=aces_help) for n in range(unseen + 1)}
    return Answer(
        bid=Bid(quantity, face),
        cup=markup.cup(cup, face, aces_wild=wild),
        at_least=odds.at_least(unseen, quantity - held, wild=aces_help),
        exactly=chances.get(quantity, 0),
        expected=sum(count * chance for count, chance in chances.items()),
        bars=_bars(chances, quantity),
    )


def _bars(chances: dict[int, float], quantity: int) -> list[Bar]:
    drawn = [quantity, *(count for count in chances if chances[count] >= TOO_SMALL_TO_DRAW)]
    counts = range(min(drawn), max(drawn) + 1)
    step, tallest = min(WIDTH // len(counts), 50), max(chances.values())
    left = (WIDTH - step * len(counts)) // 2
    every = 1 if step >= 16 else 2
    bars = []
    for index, count in enumerate(counts):
        chance = chances.get(count, 0)
        height = max(1, round(HEIGHT * chance / tallest))
        place = (left + index * step + 1, HEIGHT - height, step - 2, height)
        bars.append(Bar(count, chance, count >= quantity, (count - quantity) % every == 0, *place))
    return bars
