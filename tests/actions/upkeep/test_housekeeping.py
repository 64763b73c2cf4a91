"""One row that cannot be cleared away holds up nothing else."""

from django.db.models.signals import pre_delete

from games.accounts.models import Departure, Player
from games.actions.people import leaving
from games.actions.upkeep import housekeeping
from tests.support.staff import row_of


def test_a_deletion_that_fails_is_logged_and_the_rest_is_done(
    wait, ana, beto, cleo, caplog, monkeypatch
):
    def fail_for_ana(player):
        if player.public_id == ana.id:
            raise ValueError("A damaged row")
        lock_out(player)

    room, lock_out = cleo.create(), leaving.lock_out
    for each in (ana, beto):
        leaving.begin_departure(row_of(each), into=None)
    monkeypatch.setattr(leaving, "lock_out", fail_for_ana)
    wait(days=31)
    housekeeping.clean_up()
    [left] = Departure.objects.all()
    assert left.player == row_of(ana)
    assert [(each.chore, each.row) for each in caplog.records] == [("accounts.Departure", left.pk)]
    assert cleo.see(room)["status"] == "cancelled"


def test_of_a_batch_only_the_row_that_fails_is_left(wait, ana, beto, cleo, caplog):
    def refuse_beto(instance, **_):
        if instance.public_id == beto.id:
            raise ValueError("A damaged row")

    wait(days=31)
    pre_delete.connect(refuse_beto, Player)
    try:
        housekeeping.clean_up()
    finally:
        pre_delete.disconnect(refuse_beto, Player)
    assert [each.name for each in Player.objects.all()] == ["Beto"]
    assert [each.row for each in caplog.records] == [row_of(beto).pk]
