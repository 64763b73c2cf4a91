"""Real Chromium at phone size, on a plain-HTTP origin that it does not treat as secure."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chats import running_chats
from tests.support.environment import program
from tests.support.line import running_line
from tests.support.phone import FLAGS, Phone
from tests.support.server import running_server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    names = os.environ.get("DUDO_TEST_BROWSER") or "chromium", "chromium-browser", "google-chrome"
    return program(*names)


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with running_server(folder, DUDO_PUSH_HOSTS="127.0.0.1") as running, running_chats() as chats:
        running.chats = chats
        yield running


@pytest.fixture(scope="module")
def executable(chromium):
    """Chromium without its windows takes a third less CPU."""
    shell = shutil.which("chromium-headless-shell")
    return shell if shell and "DUDO_TEST_BROWSER" not in os.environ else chromium


# Not wider than a module: while Playwright's event loop runs, Django refuses to use a database.
@pytest.fixture(scope="module")
def browser(executable):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=FLAGS)


@pytest.fixture
def line(server):
    """A phone that is made with `over=line` reaches the server through it."""
    with running_line(server.port) as running:
        yield running


@pytest.fixture
def phone(browser, server):
    """Hands out phones, and fails the test if a script or the security policy complains."""
    phones = []

    def another(player=None, *, over=server, **options):
        phones.append(made := Phone(browser, over.port, **options))
        if player:
            made.sign_in_as(player)
        return made

    yield another
    for each in phones:
        each.context.close()
    assert [complaint for each in phones for complaint in each.complaints] == []
