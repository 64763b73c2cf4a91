"""0.2.0 did not store which name a report was about."""

import zipfile
from pathlib import Path

import pytest

from tests.support.environment import ROOT
from tests.support.server import Server

DECIDE = """
from games.accounts.models import Player
from games.actions.staff import reversals, verdicts
from games.models import Game
from games.moderation.models import Report, Sanction

report = Report.objects.get(verdict="", about="name")
asked = {"moderator": Player.objects.get(is_staff=True), "report_id": report.pk, "reason": "-"}
for which in ("player_name", "table_name"):
    verdicts.resolve(**asked, verdict="reset_name", days=None, which=which)
    subject, game = Player.objects.get(pk=report.subject_id), Game.objects.get(pk=report.game_id)
    print(which, subject.name_is_chosen, bool(game.name), Sanction.objects.last().player.name)
    reversals.undo_verdict(**asked)
"""


@pytest.mark.thorough
@pytest.mark.once
def test_an_open_report_of_a_name_can_be_decided_either_way(tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / "0.2.0" / "backup.zip") as backup:
        backup.extractall(tmp_path / "data")
    server = Server(tmp_path, PYTHONPATH=ROOT)
    server.manage("migrate").check_returncode()
    decided = server.manage("shell", "-c", DECIDE)
    assert decided.stdout.splitlines()[-2:] == [
        "player_name False True Guest",
        "table_name True False Ana",
    ], decided.stderr
