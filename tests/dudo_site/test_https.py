"""The site behind a real HTTPS proxy, with the Caddyfile that is shipped."""

import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from django.test import Client

from games.plumbing import limits
from tests.support.api import Api, at, over_http, start_game
from tests.support.environment import ROOT, clean_environment, program
from tests.support.server import running_server
from tests.support.streams import listening, until
from tests.support.waiting import eventually, free_port

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, caddy = tmp_path_factory.mktemp("https"), program("caddy")
    public = f"https://localhost:{free_port()}"
    # On loopback alone, and with no port 80, which needs root.
    local = "admin off\n\tdefault_bind 127.0.0.1\n\tauto_https disable_redirects"
    local += f"\n\thttps_port {public.rpartition(':')[2]}"
    # As people paste it.
    typed = f"{public}/"
    shipped = (ROOT / "deploy/Caddyfile").read_text()
    (folder / "Caddyfile").write_text(shipped.replace("admin off", local))
    settings = {"DUDO_BASE_URL": typed, "DUDO_PROXY_COUNT": 1, "DUDO_RATE_LIMITS": "on"}
    with running_server(folder, **settings) as server:
        places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), folder)
        upstream = {"DUDO_UPSTREAM": f"127.0.0.1:{server.port}", "DUDO_BASE_URL": typed}
        environment = clean_environment(**places, **upstream)
        with subprocess.Popen([caddy, "run"], cwd=folder, env=environment) as proxy:
            try:
                server.inner_origin, server.origin = server.origin, public
                server.verify = eventually(lambda: trust(folder, public))
                server.send = over_http(public, verify=server.verify)
                yield server
            finally:
                proxy.kill()


def trust(folder, origin):
    """In Caddy's own authority, once the certificate that it signs is being served."""
    with suppress(OSError, httpx.TransportError):
        context = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        httpx.get(origin, verify=context, trust_env=False)
        return context


def test_a_browser_joins_by_form_and_gets_secure_cookies_and_https_links(site):
    [ana] = site.guests("Ana")
    game = ana.create()
    join = f"/join/{game['invite']}"
    with httpx.Client(base_url=site.origin, verify=site.verify, trust_env=False) as browser:
        hsts = browser.get(join).headers["Strict-Transport-Security"]
        assert hsts == "max-age=31536000"
        form = {"player_name": "Beto", "csrfmiddlewaretoken": browser.cookies["dudo_csrf"]}
        room = browser.post(join, data=form, headers={"Origin": site.origin}, follow_redirects=True)
        secure = {cookie.name: cookie.secure for cookie in browser.cookies.jar}
    assert secure == {"dudo_csrf": True, "dudo_session": True}
    assert f"{site.origin}{join}" in room.text
    assert len(ana.see(game)["seats"]) == 2


def test_a_stream_passes_through_at_once(site):
    ana, beto = site.guests("Ana", "Beto")
    game = start_game(ana, beto)
    with listening(site, beto, at(game, "stream")) as events:
        ana.say(game, "hola")
        assert until(events, "chat") == []


def test_a_proxy_that_names_no_scheme_causes_no_loop_and_plain_http_is_redirected(site):
    def rules(**headers):
        return httpx.get(f"{site.inner_origin}/rules/", headers=headers, trust_env=False)

    assert rules().status_code == 200
    assert rules(**{"X-Forwarded-Proto": "http"}).headers["Location"].startswith("https://")


def test_a_forged_address_does_not_get_round_a_limit(site):
    def tried(number):
        forged = {"X-Forwarded-For": f"203.0.113.{number}"}
        return Api(site.send, "wrong").request("GET", "/me/", headers=forged).status_code

    # Twice the limit, in case the minute turns.
    assert 429 in map(tried, range(2 * limits.BAD_TOKENS.most + 2))


@pytest.mark.parametrize(
    ("forwarded", "visitor"),
    [("1.1.1.1, 203.0.113.9, 198.51.100.1", "203.0.113.9"), ("198.51.100.1", "198.51.100.1")],
)
def test_behind_two_proxies_a_short_header_is_no_error(db, rf, settings, forwarded, visitor):
    settings.PROXY_COUNT = settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    assert limits.ip_of(rf.get("/", headers={"X-Forwarded-For": forwarded})) == visitor


def test_a_load_balancer_gets_readyz_and_nothing_else(site):
    def status(path):
        asked = {"headers": {"Host": "10.1.2.3:8000"}, "trust_env": False}
        return httpx.get(site.inner_origin + path, **asked).status_code

    assert list(map(status, ("/readyz", "/readyz/", "/healthz", "/"))) == [200, 400, 400, 400]


def test_a_proxy_that_the_settings_do_not_know_of_is_named(db, caplog):
    browser = Client(enforce_csrf_checks=True)
    refused = browser.post("/new/", headers={"Origin": "https://testserver"})
    assert b"must set DUDO_BASE_URL" in refused.content
    assert "DUDO_PROXY_COUNT" in caplog.text
