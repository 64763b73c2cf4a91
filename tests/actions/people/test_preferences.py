"""Of two changes to a player's preferences at once, neither is lost."""

from functools import partial

import pytest

from games.actions.people import preferences as account
from games.notifications import notice_choices
from games.web.notices import views
from tests.actions.test_races import race
from tests.support.pages import Visitor
from tests.support.staff import row_of

SETTINGS = "/notifications/settings/"


def test_a_choice_keeps_an_unsubscribe_made_since_the_player_was_loaded(ana):
    loaded = row_of(ana)
    notice_choices.stop_mail(row_of(ana))
    notice_choices.choose(loaded, "push", ["turns"])
    chosen = ana.get(SETTINGS)
    assert (chosen["email"], chosen["push"]) == ([], ["turns"])


@pytest.mark.django_db(transaction=True)
def test_every_channel_changed_at_once_is_kept(ana):
    channels = ("email", "push", "hook")
    for topics in [[], ["turns"]] * 5:
        race(*(partial(ana.ok, "PATCH", SETTINGS, {each: topics}) for each in channels))
        chosen = ana.get(SETTINGS)
        assert [chosen[each] for each in channels] == [topics] * 3


def test_switching_a_channel_on_keeps_topics_chosen_meanwhile(ana):
    notice_choices.stop_mail(loaded := row_of(ana))
    ana.ok("PATCH", SETTINGS, {"email": ["turns"]})
    notice_choices.switch_on(loaded, "email")
    assert ana.get(SETTINGS)["email"] == ["turns"]


def test_saving_the_settings_page_keeps_what_changes_while_it_is_saved(ana, monkeypatch):
    class Overtaken(views.NoticeSettingsForm):
        def clean(self):
            notice_choices.stop_mail(row_of(ana))
            account.change(row_of(ana), talk_notices=True)
            super().clean()

    everything = dict.fromkeys(("email", "hook"), notice_choices.Topic.values)
    visitor = Visitor.signed_in_as(ana).open("/notices/settings/")
    address, fields = visitor.fill("Save")
    monkeypatch.setattr(views, "NoticeSettingsForm", Overtaken)
    visitor.send(address, fields | everything | {"push": ["turns"], "quiet_until": "08:00"})
    chosen, me = ana.get(SETTINGS), ana.get("/me/")
    assert (chosen["email"], chosen["push"]) == ([], ["turns"])
    assert (me["talk_notices"], me["quiet_hours"]["end"]) == (True, "08:00")


def test_a_phones_time_zone_does_not_replace_one_chosen_meanwhile(ana):
    loaded = row_of(ana)
    ana.ok("PATCH", "/me/", {"time_zone": "America/Lima"})
    account.guess_time_zone(loaded, "Europe/Madrid")
    assert ana.get("/me/")["time_zone"] == loaded.time_zone == "America/Lima"


def test_a_new_name_that_crosses_a_deletion_is_not_stored(ana):
    loaded = row_of(ana)
    ana.ok("DELETE", "/me/")
    account.change(loaded, name="Ana Quispe")
    assert row_of(ana).name == "Deleted player"
