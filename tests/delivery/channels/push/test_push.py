"""Web Push, to a service on loopback."""

import pytest

from games.delivery.channels.push import devices
from tests.support.api import start_game
from tests.support.pages import Visitor


def test_a_turn_arrives_encrypted_and_signed_and_opens_the_table(betos_phone, ana, game, wait):
    ana.move(game, "2x3")
    wait(seconds=15)
    assert betos_phone.messages == [
        {
            "title": "Your turn at Ana's table: the bid is two threes",
            "body": "Move by Tue 5 Jan, 12:00 UTC.",
            "url": f"/t/{game['id']}/",
            "tag": game["id"],
            "turns": 1,
        }
    ]
    assert b"Ana" not in betos_phone.requests[0]


def test_push_is_in_the_players_language(betos_phone, ana, beto, game, wait):
    beto.ok("PATCH", "/me/", {"language": "es"})
    ana.move(game, "2x3")
    wait(seconds=15)
    assert betos_phone.titles == ["Te toca en Ana's table: la apuesta es dos treses"]


def test_the_largest_message_fits_what_a_push_service_takes(betos_phone, ana, beto, wait):
    for _ in range(12):
        start_game(beto, ana, name="🎲" * 60)
    wait(seconds=15)
    assert betos_phone.titles == ["Your turn at 12 tables"]
    assert len(betos_phone.requests[0]) <= 4096


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_device_is_switched_off_with_a_word_by_mail(
    betos_phone, betos_mail, beto, wait, status
):
    betos_phone.status = status
    beto.ok("POST", "/notifications/test/")
    wait(seconds=0)
    wait(days=1)
    assert len(betos_phone.requests) == 1
    assert beto.get("/notifications/settings/")["devices"] == 0
    assert beto.notices() == ["test", "push_off"]
    assert betos_mail.subjects()[-1].strip().startswith("One of your devices stopped")


def test_a_failure_is_retried_with_longer_and_longer_waits(betos_phone, beto, wait):
    betos_phone.status = 503
    beto.ok("POST", "/notifications/test/")
    tries = []
    for seconds in (0, 9, 1, 59, 1, 299):
        wait(seconds=seconds)
        tries.append(len(betos_phone.requests))
    assert tries == [1, 1, 2, 2, 3, 3]
    betos_phone.status = 201
    wait(seconds=1)
    assert betos_phone.titles == ["This is a test. Your notices work."]


def test_a_device_that_fails_for_days_is_switched_off(betos_phone, beto, wait):
    betos_phone.status = 500
    for day in range(4):
        assert beto.ok("POST", "/notifications/test/") == {"channels": ["push"]}, day
        for _ in range(6):
            wait(hours=4)
    assert beto.notices().count("push_off") == 1


def test_a_browser_follows_whoever_subscribed_it_last(betos_phone, ana, beto, wait):
    beto.ok("POST", "/notifications/test/")
    ana.ok("POST", "/notifications/push/", betos_phone.subscription)
    wait(seconds=0)
    assert betos_phone.messages == []
    assert [each.get("/notifications/settings/")["devices"] for each in (ana, beto)] == [1, 0]


def test_signing_out_stops_push_to_that_browser_only(betos_phone, beto, push):
    visitor = Visitor.signed_in_as(beto).open("/notices/settings/")
    laptop = push.device(visitor.values("#push", "data-key")[0]).subscription
    visitor.press("Turn on for this device", endpoint=laptop["endpoint"], **laptop["keys"])
    assert "On for 2 devices" in visitor.text()
    visitor.open("/account/sign-out/").press("Sign out")
    assert beto.get("/notifications/settings/")["devices"] == 1


def test_only_the_newest_devices_are_kept(beto, push):
    for _ in range(devices.MOST_DEVICES + 1):
        newest = push.subscribe(beto)
    beto.ok("POST", "/notifications/push/remove/", {"endpoint": newest.endpoint})
    assert beto.get("/notifications/settings/")["devices"] == devices.MOST_DEVICES - 1


@pytest.mark.parametrize("spoilt", [{"p256dh": "AAAA"}, {"p256dh": "é"}, {"auth": "AAAA"}])
def test_keys_that_are_not_keys_are_refused(beto, push, spoilt):
    subscription = push.device("").subscription
    subscription["keys"] |= spoilt
    assert beto.refused("POST", "/notifications/push/", subscription) == "400 invalid"


def test_a_redirect_is_not_followed(betos_phone, beto, push, wait):
    elsewhere = push.device("")
    betos_phone.status, betos_phone.extra_headers = 307, {"Location": elsewhere.endpoint}
    beto.ok("POST", "/notifications/test/")
    wait(seconds=0)
    assert (len(betos_phone.requests), elsewhere.requests) == (1, [])


def test_a_refusal_of_our_own_token_keeps_the_device_and_is_logged(betos_phone, beto, wait, caplog):
    betos_phone.status = 403
    for _ in range(5):
        beto.ok("POST", "/notifications/test/")
        for _ in range(6):
            wait(hours=4)
    assert beto.get("/notifications/settings/")["devices"] == 1
    assert {record.cause for record in caplog.records} == {"HTTP 403"}


@pytest.mark.parametrize(
    ("base_url", "sender", "subject"),
    [
        ("https://dudo.example.org", "dudo@localhost", "https://dudo.example.org"),
        ("https://pi.local", "Dudo <ana@example.org>", "mailto:ana@example.org"),
        ("", "Dudo <dudo@localhost>", "mailto:dudo@example.com"),
    ],
)
def test_the_subject_is_one_that_could_be_public(
    betos_phone, beto, wait, settings, base_url, sender, subject
):
    settings.BASE_URL, settings.DEFAULT_FROM_EMAIL = base_url, sender
    beto.ok("POST", "/notifications/test/")
    wait(seconds=0)
    assert betos_phone.subject == subject


def test_a_call_to_a_turn_is_kept_until_its_deadline_and_replaces_the_last(
    betos_phone, ana, beto, wait
):
    game = start_game(beto, ana, clock={"turn_seconds": 120})
    wait(seconds=6)
    wait(seconds=54)
    wait(seconds=6)
    beto.ok("POST", "/notifications/test/")
    wait(seconds=0)
    turn, reminder, test = betos_phone.headers
    assert [int(each["TTL"]) for each in (turn, reminder, test)] == [114, 54, 3 * 86400]
    assert turn["Topic"] == reminder["Topic"] != test["Topic"]
    assert game["id"] not in turn["Topic"]
    assert turn["Authorization"] == test["Authorization"]


def test_a_service_that_asks_for_a_wait_gets_it(betos_phone, beto, wait):
    betos_phone.status, betos_phone.extra_headers = 429, {"Retry-After": "120"}
    beto.ok("POST", "/notifications/test/")
    tries = []
    for seconds in (0, 119, 1):
        wait(seconds=seconds)
        tries.append(len(betos_phone.requests))
    assert tries == [1, 1, 2]


def test_a_renewed_subscription_takes_the_place_of_the_dropped_one(beto, push, wait):
    visitor = Visitor.signed_in_as(beto)

    def as_the_worker_asks():
        headers = {"Accept": "application/json"}
        return visitor.client.get("/notices/device/", headers=headers).json()

    assert as_the_worker_asks()["key"] is None
    key = beto.get("/notifications/settings/")["push_key"]
    for device in (dropped := push.device(key), renewed := push.device(key)):
        fields = {"endpoint": device.endpoint, **device.subscription["keys"]}
        token = as_the_worker_asks()["token"]
        visitor.send("/notices/device/", fields | {"csrfmiddlewaretoken": token})
        assert as_the_worker_asks()["key"] == key
    beto.ok("POST", "/notifications/test/")
    wait(seconds=0)
    assert (len(dropped.messages), len(renewed.messages)) == (0, 1)
