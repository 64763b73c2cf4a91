import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from games.engine.events import Reveal, RoundVoided
from games.engine.replay import FalseRecordError, checked
from games.engine.rules import InvalidRulesError, Rules
from games.projections.export import FORMAT, FORMAT_VERSION
from games.values.events import STORY_EVENTS
from games.values.refusals import quotable
from games.values.tables import Status
from games.wording.faults import explain_invalid_rules

LARGEST_FILE = 20_000_000


class Command(BaseCommand):
    help = "Checks a game saved as JSON: every move by the rules, and every die by its commitment."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        game = _read(file)
        try:
            self.stdout.write(_verify(game))
        except FalseRecordError as error:
            raise CommandError(f"This game does not add up. {error}.") from None
        except InvalidRulesError as error:
            fault = f"the rule {error.option} is wrong. {explain_invalid_rules(error)}"
            raise CommandError(f"{file} is damaged: {fault}") from None
        except KeyError as error:
            raise CommandError(f"{file} is damaged: the field {error} is missing.") from None
        except (TypeError, ValueError, IndexError, AttributeError) as error:
            raise CommandError(f"{file} is damaged: {error}") from None


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise CommandError(f"{file} is over 20 MB, which no game is.")
        game = json.loads(content)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CommandError(f"{file} is not UTF-8 or UTF-16. Save the game again.") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(
            f"{file} is not JSON ({error}). Use the replay's Save as JSON."
        ) from None
    if not isinstance(game, dict) or game.get("format") != FORMAT:
        raise CommandError(f"{file} is not a saved Dudo game.")
    if game.get("format_version") not in range(1, FORMAT_VERSION + 1):
        version = quotable(repr(game.get("format_version")))
        raise CommandError(f"{file} has a format_version that this version cannot read: {version}.")
    return game


def _verify(game: dict[str, Any]) -> str:
    events = game["events"]
    if [event["seq"] for event in events] != list(range(1, len(events) + 1)):
        raise CommandError("This game does not add up. Its events are not all there, in order.")
    for event in events:
        if event["type"] not in list(STORY_EVENTS):
            kind = quotable(repr(event["type"]))
            raise CommandError(
                f"Event {event['seq']} has a type that this version does not know: {kind}."
            )
    steps = list(checked(Rules(**game["rules"]), events))
    if not steps:
        raise CommandError("This game has not started, so there is nothing to check.")
    board = steps[-1][2]
    end, is_finished = board.score, game["status"] == Status.FINISHED
    claimed = [_result_of(seat) for seat in game["seats"]]
    nothing = (None,) * len(end.dice)
    places = map(end.place, range(len(end.dice)))
    tallies = end.matchsticks or nothing, end.rounds_won or nothing
    actual = list(zip(end.dice, places, *tallies, strict=True))
    if (game["winner"], claimed, is_finished) != (end.winner, actual, end.is_over):
        raise CommandError(
            "This game does not add up. Its result is not the one that its moves give."
        )
    reveals = sum(event["type"] == Reveal.type for event in events)
    lifted = {event["round"] for event in events if event["type"] == Reveal.type}
    unlifted = [str(number) for number in range(1, end.dealt + 1) if number not in lifted]
    which = f"round{pluralize(unlifted)} {', '.join(unlifted)}"
    hidden = f" The dice of {which} are still hidden." if unlifted else ""
    dice = f"Rounds whose dice match their commitment: {reveals}.{hidden}"
    voided = sum(event["type"] == RoundVoided.type for event in events)
    restores = f" Rounds that the server dealt again after a restore: {voided}." if voided else ""
    return f"Verified. Legal moves: {len(steps) - 1 - voided}. {dice}{restores}"


def _result_of(seat: dict[str, Any]) -> tuple[int | None, ...]:
    return seat["dice_count"], seat["place"], seat.get("matchsticks"), seat.get("rounds_won")
