"""The quick writes store what the ORM would."""

from django.forms import model_to_dict

from games.models import Event, Game
from games.plumbing import writes


def test_an_inserted_row_reads_back_as_one_that_the_orm_saved(game):
    ours, djangos = Event.objects.latest("seq"), Event.objects.latest("seq")
    for row, seq in ((ours, 100), (djangos, 101)):
        row.pk, row.seq, row.details = None, seq, {"text": "100%s ' 🎲", "none": None}
    writes.insert(ours)
    djangos.save()
    stored = [model_to_dict(Event.objects.get(pk=each.pk)) for each in (ours, djangos)]
    assert [each.pop("seq") for each in stored] == [100, 101]
    assert stored[0] | {"id": None} == stored[1] | {"id": None}


def test_an_update_writes_only_the_named_fields_of_its_own_row(game, ana):
    other, row = ana.create(name="Other"), Game.objects.get(pk=game["id"])
    before = model_to_dict(row)
    row.name, row.due_at, row.version = "100%s ' OR 1=1", None, 999
    writes.update(row, ["name", "due_at"])
    row.refresh_from_db()
    assert model_to_dict(row) == before | {"name": "100%s ' OR 1=1", "due_at": None}
    assert Game.objects.get(pk=other["id"]).name == "Other"
