"""A call or an event that is only half added is found by mypy, and is never played."""

import shutil
import subprocess
import sys

import pytest

from tests.support.environment import ROOT

pytestmark = pytest.mark.once

NEW_EVENT = (
    "@dataclass(frozen=True)\nclass Passed(Event):\n    type = 'passed'\n\nPlayEvent = Passed |"
)
OFFERED = """
from games.engine import legal, rules, state
legal.legal_moves(state.Position(rules.Rules(), (5, 5), 1, 0, 0))
"""


@pytest.fixture
def half_done(tmp_path):
    engine = shutil.copytree(ROOT / "games/engine", tmp_path / "games/engine")
    (tmp_path / "games/__init__.py").touch()
    for name, old, new in (
        ("moves.py", 'PIKA = "pika"', 'PIKA = "pika"\n    PASO = "paso"'),
        ("events.py", "PlayEvent =", NEW_EVENT),
    ):
        (engine / name).write_text((engine / name).read_text().replace(old, new))
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True
    )


def test_mypy_names_each_place_that_must_decide(half_done):
    said = half_done("-m", "mypy", "--strict", "games").stdout.splitlines()

    def files_naming(thing):
        return {line.split(":")[0].removeprefix("games/engine/") for line in said if thing in line}

    assert files_naming("Call.PASO") == {"legal.py", "moves.py", "stakes.py"}
    assert files_naming('"Passed"') == {"events.py", "replay.py"}


def test_the_call_is_not_offered(half_done):
    assert "Expected code to be unreachable" in half_done("-c", OFFERED).stderr
