"""Discord, Telegram and ntfy, in the ways in which each refuses a message."""

from base64 import b64encode

import pytest

from dudo_site import checkups
from games.delivery.channels.services import formats
from games.notifications.models import Destination, Feed
from games.projections.news import Item
from tests.support.api import at
from tests.support.chats import MATTERMOST, PATHS, SECONDS_TO_WAIT
from tests.support.pages import Visitor


def hook(player, chats, service, change=("", "")):
    asked = chats.at(service)
    player.ok(
        "POST", "/notifications/hooks/", asked | {"address": asked["address"].replace(*change)}
    )
    player.ok("POST", "/notifications/test/")


def settings_page(player):
    return Visitor.signed_in_as(player).open("/notices/settings/").text()


def test_discord_is_asked_again_after_as_many_seconds_as_it_says(wait, ana, chats):
    chats.is_too_fast = True
    hook(ana, chats, "discord")
    wait(seconds=0)
    chats.is_too_fast = False
    wait(seconds=SECONDS_TO_WAIT - 1)
    assert chats.texts == []
    wait(seconds=2)
    assert len(chats.texts) == 1


@pytest.mark.parametrize("service", ["discord", "slack"])
def test_discord_and_mattermost_show_a_tie_as_a_tie(db, chats, service):
    standings = "After leg 1:\n1. Ana (9)\n1. Beto (9)\n3. Cleo (2)"
    address = chats.at(service)["address"].replace(PATHS["slack"], MATTERMOST)
    feed = Feed(service=service, endpoint=address)
    formats.send(
        feed, formats.Message("id", "feed", "Club", [Item("standings", standings, "link")])
    )
    assert chats.said == f"{standings}\nlink"


def test_a_forum_channel_is_named_and_works_with_a_thread(wait, ana, chats):
    chats.is_a_forum, game = True, ana.create()
    feed = ana.ok("POST", at(game, "feeds"), chats.at("discord"))
    ana.ok("POST", at(game, "feeds", feed["id"], "test"))
    wait(seconds=0)
    assert "?thread_id=" in Visitor.signed_in_as(ana).open(f"/t/{game['id']}/feeds/").text()
    assert "forum channel" in ana.get("/notifications/")["results"][0]["text"]
    hook(ana, chats, "discord", ("SECRET", "SECRET?thread_id=7"))
    wait(seconds=0)
    assert "This is a test" in chats.said


@pytest.mark.parametrize(
    ("has_no_rights", "chat", "said"),
    [(False, "-5", "knows no such chat"), (True, "-100", "may not write in that chat")],
)
def test_telegrams_400_for_a_lost_chat_is_final(wait, ana, chats, has_no_rights, chat, said):
    chats.has_no_rights = has_no_rights
    hook(ana, chats, "telegram", ("=-100", f"={chat}"))
    wait(seconds=0)
    assert ana.notices()[-1] == "hook_off"
    assert said in settings_page(ana)


def test_a_group_that_becomes_a_supergroup_is_followed_once(wait, ana, chats):
    chats.chat = "-1009876543210"
    hook(ana, chats, "telegram")
    wait(seconds=0)
    ana.ok("POST", "/notifications/test/")
    wait(seconds=0)
    assert (len(chats.texts), len(chats.requests)) == (2, 3)
    assert Destination.objects.get(channel="hook").endpoint.endswith(chats.chat)


def test_past_ntfys_daily_limit_nobody_asks_again_until_tomorrow(wait, ana, beto, chats):
    chats.is_spent = True
    for each in (ana, beto):
        hook(each, chats, "ntfy")
        wait(seconds=0)
    wait(minutes=30)
    assert len(chats.requests) == 1
    assert "no more messages from this site today" in settings_page(beto)
    with pytest.raises(checkups.UnwellError, match="250"):
        checkups.chats()
    chats.is_spent = False
    for _ in range(2):
        wait(hours=12)
    assert len(chats.texts) == 2


@pytest.mark.parametrize("typed", ["Ana:P@ss#w?rd", "Ana:P%40ss%23w%3Frd"])
def test_a_user_and_a_password_are_sent_in_a_header(wait, ana, chats, typed):
    chats.authorization = f"Basic {b64encode(b'Ana:P@ss#w?rd').decode()}"
    hook(ana, chats, "ntfy", ("//", f"//{typed}@"))
    wait(seconds=0)
    assert len(chats.texts) == 1
    assert "w%3Frd" not in settings_page(ana) + str(ana.get("/me/data/"))


def test_a_password_does_not_hide_a_private_host_and_a_slash_in_one_is_named(ana):
    for address, said in (("a:b@10.0.0.1/topic", "public"), ("a:b/c@ntfy.sh/topic", "%2F")):
        ana.refused("POST", "/notifications/hooks/", {"service": "ntfy", "address": address})
        assert said in str(ana.problem)


def test_another_service_may_take_slacks_format_at_its_own_path(wait, ana, chats):
    hook(ana, chats, "slack", ("/services/T0/B0/", "/hooks/"))
    wait(seconds=0)
    assert len(chats.texts) == 1


def test_a_hook_that_mattermost_has_deleted_is_switched_off(wait, ana, chats):
    hook(ana, chats, "slack", ("/services/T0/B0/", "/hooks/deleted-"))
    wait(seconds=0)
    wait(hours=1)
    assert len(chats.requests) == 1
