"""The installed app. Service workers need a secure origin, which localhost is."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.api import start_game
from tests.support.at_once import deal_at_once, play_cups
from tests.support.phone import Phone
from tests.support.push import Device
from tests.support.scenes import bid_round_to, lose_a_die
from tests.support.server import running_server
from tests.support.waiting import eventually

KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) kept[request.url] = await (await cache.match(request)).text();
    }
    return kept;
}"""


@pytest.fixture(scope="module")
def executable(chromium):
    """The headless shell shows no notifications."""
    return chromium


def wait_for_worker(screen):
    screen.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    screen.page.reload()


@pytest.mark.thorough
def test_chromium_reads_the_manifest_and_its_icons_are_what_they_say(phone, server):
    screen = phone(host="localhost")
    screen.page.goto("/")
    read = screen.context.new_cdp_session(screen.page).send("Page.getAppManifest")
    assert read["errors"] == []
    manifest = server.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        picture = server.get(icon["src"]).content
        width, height = (int.from_bytes(picture[start : start + 4]) for start in (16, 20))
        assert icon["sizes"] == f"{width}x{height}"


@pytest.mark.thorough
def test_with_the_server_gone_there_is_an_honest_page_and_nothing_private(browser, tmp_path):
    with running_server(tmp_path) as server:
        ana, beto = server.guests("Anastasia", "Beto")
        game = start_game(ana, beto)
        screen = Phone(browser, server.port, host="localhost")
        screen.sign_in_as(ana)
        wait_for_worker(screen.open_table(game))
        kept = screen.page.evaluate(KEPT)
        assert {address.split("/")[3] for address in kept} == {"offline", "static"}
        assert "Anastasia" not in repr(kept)
        assert screen.page.evaluate("localStorage.length") == 0
        assert "htmx-history-cache" not in screen.page.evaluate("Object.keys(sessionStorage)")
        server.stop()
        screen.page.reload()
        expect(screen.find("h1")).to_have_text("No connection")
        expect(screen.find("main")).to_contain_text("clocks are still running")
        server.start()
        screen.link("Try again").tap()
        expect(screen.find(".my-dice .die")).to_have_count(5)


def test_the_icon_counts_the_turns_that_wait(phone, server):
    ana, beto = players = server.guests("Ana", "Beto")
    games = [start_game(ana, beto) for _ in range(2)]
    for game in games:
        bid_round_to(ana, game, players)
    screen = phone(ana, host="localhost")
    screen.page.add_init_script(
        "navigator.setAppBadge = async (count) => { document.documentElement.dataset.badge = count }"
    )
    screen.page.reload()
    expect(screen.find("html")).to_have_attribute("data-badge", "2")
    screen.open_table(games[0]).bid()
    expect(screen.find("html")).to_have_attribute("data-badge", "1")


def in_its_second_round(players):
    game = start_game(*players)
    lose_a_die(players[1], game, players)
    bid_round_to(players[0], game, players)
    return game


def with_cups_waiting(players):
    game = deal_at_once(*players)
    for player in players[1:]:
        play_cups(player, game)
    return game


@pytest.mark.parametrize("stage", [in_its_second_round, with_cups_waiting])
def test_the_first_load_of_a_table_is_under_seventy_five_kilobytes(phone, server, stage):
    players = server.guests(*"ABCDEF")
    game = stage(players)
    cookies = phone(players[0], host="localhost").context.cookies()
    first_visit = phone(host="localhost")
    first_visit.context.add_cookies(cookies)
    asked = {"/manifest.webmanifest", "/static/games/img/icon-192.png"}
    first_visit.context.on("request", lambda request: asked.add(request.url.split("#")[0]))
    wait_for_worker(first_visit.open_table(game))
    asked |= {first_visit.find("body").get_attribute("data-worker"), "/static/games/js/worker.js"}
    asked |= first_visit.page.evaluate(KEPT).keys()
    sizes = {}
    jar = {cookie["name"]: cookie["value"] for cookie in cookies}
    with httpx.Client(base_url=server.origin, cookies=jar, trust_env=False) as client:
        for address in {each.removeprefix(first_visit.origin) for each in asked} - {"/stream/"}:
            assert address.startswith("/"), f"{address} is on another site"
            answer = client.get(address, headers={"Accept-Encoding": "gzip"})
            sizes[address] = answer.raise_for_status().num_bytes_downloaded
    print(f"First load: {sum(sizes.values())} bytes")  # noqa: T201 - the published figure
    assert any("htmx" in address for address in sizes)
    assert sum(sizes.values()) < 75_000, sizes


def test_a_push_message_is_shown_by_the_service_worker(phone):
    screen = phone(host="localhost", permissions=["notifications"])
    devtools, registrations = screen.context.new_cdp_session(screen.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    screen.page.goto("/")
    wait_for_worker(screen)
    [registration, *_] = [each for each in registrations if each["scopeURL"] == f"{screen.origin}/"]
    message = {"title": "Your turn at home", "body": "", "url": "/t/x/", "tag": "x", "turns": 1}
    to = {"origin": screen.origin, "registrationId": registration["registrationId"]}
    shown = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
        .then((all) => all.map((each) => [each.title, each.data]))"""

    def push_and_look():
        """Sent each time, since Chromium can drop one that is listed while it is being shown."""
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message)})
        screen.page.wait_for_timeout(300)
        return screen.page.evaluate(shown)

    assert eventually(push_and_look) == [["Your turn at home", "/t/x/"]]
    # Safari keeps a tag, but replaces nothing by it.
    [worker] = screen.context.service_workers
    worker.evaluate(
        """() => {
            const tag = Object.getOwnPropertyDescriptor(Notification.prototype, "tag").get;
            Object.defineProperty(Notification.prototype, "tag", {get() { return tag.call(this).split(" ")[0] }});
            const show = registration.showNotification.bind(registration);
            registration.showNotification = (title, options) => show(title, {...options, tag: `${options.tag} ${Math.random()}`});
        }"""
    )
    message["title"] = "A reminder"
    assert eventually(lambda: push_and_look() == [["A reminder", "/t/x/"]])


def test_push_is_turned_on_and_off_from_the_settings_page(phone, server):
    [ana] = server.guests("Ana")
    plain_http = phone(ana)
    plain_http.page.goto("/notices/settings/")
    expect(plain_http.find("#no-push")).to_be_visible()
    screen = phone(ana, host="localhost")
    # The browser's own push service is on the internet, so this stands in for it.
    screen.page.add_init_script(f"""
        const subscription = {{...{json.dumps(Device("https://push.example/1", "").subscription)},
            unsubscribe: async () => sessionStorage.clear()}};
        subscription.toJSON = () => subscription;
        PushManager.prototype.subscribe = async () => (sessionStorage.on = 1, subscription);
        PushManager.prototype.getSubscription = async () => sessionStorage.on ? subscription : null;
    """)
    screen.page.goto("/notices/settings/")
    screen.button("Turn on for this device").tap()
    expect(screen.find("#push")).to_contain_text("On for 1 device")
    screen.button("Turn off for this device").tap()
    expect(screen.button("Turn on for this device")).to_be_visible()
    assert ana.get("/notifications/settings/")["devices"] == 0


@pytest.mark.thorough
def test_a_second_tab_opens_while_a_change_of_language_brings_a_new_worker(phone):
    """A worker that took over at once lost about one such tab in eight."""
    for _ in range(12):
        ana = phone(host="localhost")
        ana.page.goto("/rules/")
        ana.page.wait_for_function("() => navigator.serviceWorker.controller")
        ana.button("Español").tap()
        expect(ana.find("html")).to_have_attribute("lang", "es")
        ana.new_tab()
        assert ana.page.goto("/odds/", timeout=15_000).ok
        ana.context.close()
