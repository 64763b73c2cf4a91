"""The one list of a player's rows is whole, and is what merging and deleting follow."""

from django.apps import apps
from django.db.models import PROTECT

from games.accounts.models import Player
from games.moderation.models import Block
from games.projections.player_rows import PLAYER_ROWS
from tests.support.api import Api
from tests.support.staff import row_of


def pointers():
    return {
        (model, field.name): field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model is Player
    }


def test_every_field_that_points_at_a_player_is_listed_once():
    listed = [(rows.model, rows.pointer) for rows in PLAYER_ROWS]
    assert pointers().keys() == set(listed), "Add it to games/projections/player_rows.py"
    assert len(listed) == len(set(listed))


def test_a_row_that_protects_its_player_keeps_housekeeping_away():
    protecting = {
        key for key, field in pointers().items() if field.remote_field.on_delete is PROTECT
    }
    assert protecting <= {(rows.model, rows.pointer) for rows in PLAYER_ROWS if rows.keeps_a_guest}


def test_a_merge_brings_each_block_once_and_none_against_oneself(ana, beto, cleo):
    guest = Api.guest("Guest")
    pairs = [(guest, ana), (ana, guest), (guest, beto), (ana, beto), (guest, cleo), (cleo, guest)]
    for blocker, blocked in pairs:
        blocker.ok("PUT", f"/me/blocks/{blocked.id}/")

    ana.ok("POST", "/me/merge/", {"token": guest.token})

    kept = Block.objects.values_list("blocker__name", "blocked__name")
    assert sorted(kept) == [("Ana", "Beto"), ("Ana", "Cleo"), ("Cleo", "Ana")]
    assert not row_of(guest).is_active
