"""The only reader of hidden dice outside the write path."""

from games.engine.deal import Cup
from games.models.deal import Deal


def commitment_and_cup(game_id: str, round_number: int, seat: int | None) -> tuple[str, Cup]:
    """Selects one seat's cup in SQL, so the other cups and the salt never leave the database."""
    deal = Deal.objects.filter(game_id=game_id, round=round_number)
    if seat is None:
        return deal.values_list("commitment", flat=True).get(), ()
    commitment, cup = deal.values_list("commitment", f"cups__{seat}").get()
    return commitment, tuple(sorted(cup))
