"""What can happen. A new action joins the test as one function with `@rule`, in any of these."""

from tests.model.rules import claims, clubs, people, play, rooms, staff, upkeep

__all__ = ["claims", "clubs", "people", "play", "rooms", "staff", "upkeep"]
