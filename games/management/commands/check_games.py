from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.actions.upkeep import integrity
from games.models import Game
from games.values.refusals import RefusedError


class Command(BaseCommand):
    help = "Replays every stored game, and names those that are damaged or stuck."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="rebuild them from their stories")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        games = list(Game.objects.values_list("pk", flat=True))
        damaged = 0
        for game_id in games:
            # A refusal means that housekeeping has cleared the game away since it was listed.
            with suppress(RefusedError):
                if fault := integrity.fault_in(game_id):
                    mended = repair and _repaired(game_id)
                    damaged += not mended
                    self.stdout.write(f"Game {game_id}: {fault}.{' Repaired.' if mended else ''}")
        if damaged:
            advice = "A moderator can cancel them." if repair else "Try --repair."
            raise CommandError(f"{damaged} of {len(games)} games are damaged. {advice}")
        self.stdout.write(f"All {len(games)} games replay to their stored state. None is stuck.")


def _repaired(game_id: str) -> bool:
    with suppress(Exception):
        integrity.repair(game_id)
    return not integrity.fault_in(game_id)
