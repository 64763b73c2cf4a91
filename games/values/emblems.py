"""The animal and the colour by which a player is known at a glance."""

from collections.abc import Mapping
from dataclasses import dataclass

COLOURS: Mapping[str, str] = {
    "teal": "#1f9187",
    "red": "#d0492f",
    "gold": "#c99010",
    "blue": "#5b7be0",
    "pink": "#d45fa8",
    "green": "#5c9a32",
    "purple": "#8f5fd0",
}
ANIMALS: Mapping[str, str] = {
    "llama": "🦙",
    "fox": "🦊",
    "frog": "🐸",
    "owl": "🦉",
    "turtle": "🐢",
    "octopus": "🐙",
    "bee": "🐝",
    "cat": "🐈",
    "penguin": "🐧",
    "parrot": "🦜",
    "bear": "🐻",
    "whale": "🐳",
}
ROBOT = "robot"


@dataclass(frozen=True, slots=True)
class Emblem:
    animal: str
    colour: str
    level: str = ""
    """A bot's level, which chooses its portrait."""

    @classmethod
    def numbered(cls, number: int) -> "Emblem":
        """A default emblem. Players who sign up together differ in both animal and colour."""
        return cls(list(ANIMALS)[number % len(ANIMALS)], list(COLOURS)[number % len(COLOURS)])

    @classmethod
    def of_a_bot(cls, seat_id: int, level: str) -> "Emblem":
        return cls(ROBOT, cls.numbered(seat_id).colour, level)

    @property
    def picture(self) -> str:
        return ANIMALS.get(self.animal, "🤖")

    @property
    def paint(self) -> str:
        return COLOURS[self.colour]
