"""`backup --keep` deletes old backups, and never the new one or a file that it did not name."""

from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.environment import POSTGRES_URL

pytestmark = [
    pytest.mark.skipif(bool(POSTGRES_URL), reason="`backup` is for SQLite"),
    pytest.mark.django_db(transaction=True),
]

NEW = "dudo-20270104-120000.zip"
EARLIER = ["dudo-20270102-040000.zip", "dudo-20270103-040000.zip"]
LATER = ["dudo-20270105-040000.zip", "dudo-20270106-040000.zip"]
ODD = ["dudo-00000000-000000.zip", "dudo-99999999-999999.zip", "dudo-202711-4000.zip"]


@pytest.fixture
def back_up(tmp_path, time_machine):
    time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False)

    def beside(names, keep):
        for name in names:
            (tmp_path / name).touch()
        call_command("backup", str(tmp_path), keep=keep, stdout=StringIO())
        return {each.name for each in tmp_path.iterdir()}

    return beside


@pytest.mark.parametrize(
    ("there", "keep", "others_left"),
    [
        (EARLIER, 1, []),
        (EARLIER, 2, EARLIER[1:]),
        (EARLIER, 5, EARLIER),
        (LATER, 1, []),
        (EARLIER + LATER, 2, LATER[1:]),
        (EARLIER + ODD, 2, EARLIER[1:] + ODD),
    ],
    ids=["one", "two", "room to spare", "clock set back", "clock set back, two", "odd names"],
)
def test_the_new_backup_stays(back_up, there, keep, others_left):
    assert back_up(there, keep) == {NEW, *others_left}


def test_a_folder_with_a_backups_name_is_left_alone(back_up, tmp_path):
    (tmp_path / EARLIER[0]).mkdir()
    assert back_up([], 1) == {NEW, EARLIER[0]}


@pytest.mark.parametrize("keep", [0, -1])
def test_keeping_none_is_refused_before_anything_is_touched(back_up, tmp_path, keep):
    with pytest.raises(CommandError, match="1 or more"):
        back_up(EARLIER, keep)
    assert sorted(each.name for each in tmp_path.iterdir()) == EARLIER
