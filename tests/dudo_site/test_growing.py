"""A third language takes a catalogue and one setting."""

import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from tests.support.api import start_game
from tests.support.environment import ROOT
from tests.support.server import Server

pytestmark = pytest.mark.once

CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "en_GB"
msgstr "pt_BR"

msgid "Come and play Dudo at %(table)s."
msgstr "Vem jogar Dudo em %(table)s."

msgid "Your turn at %(table)s"
msgstr "É a tua vez em %(table)s"
"""
GROWN = """
import dudo_site.settings as settings
settings.LANGUAGES.append(("pt", "Português"))
settings.LOCALE_PATHS.append("locale")
from dudo_site.cli import main
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grown")
    (messages := folder / "locale/pt/LC_MESSAGES").mkdir(parents=True)
    compiling = [shutil.which("msgfmt") or "msgfmt", "-", "--output-file", messages / "django.mo"]
    subprocess.run(compiling, input=CATALOGUE.encode(), check=True)
    grown = Server(folder, PYTHONPATH=ROOT)
    grown.command = (sys.executable, "-c", GROWN)
    grown.start()
    yield grown
    grown.stop()


def page(server, address):
    return BeautifulSoup(server.get(address).raise_for_status().text, "html.parser")


@pytest.mark.thorough
def test_a_third_language(server):
    pair = server.guests("Ana", "Rui")
    for each in pair:
        each.ok("PATCH", "/me/", {"language": "pt"})
    invite = page(server, f"/join/{pair[0].create(name='Casa')['invite']}")
    tags = {tag["property"]: tag["content"] for tag in invite.select("[property]")}
    assert (tags["og:title"], tags["og:locale"]) == ("Vem jogar Dudo em Casa.", "pt_BR")
    assert server.get(tags["og:image"].removeprefix(server.origin)).is_success
    assert page(server, "/").select_one("button[lang=pt]").text.strip() == "Português"
    mover = pair[start_game(*pair, name="Casa")["round"]["turn"]]
    assert mover.get("/notifications/")["results"][0]["text"] == "É a tua vez em Casa"
