import gettext
import shutil
import subprocess
import sys

import polib
import pytest

from tests.support.api import Api, spoken, start_game
from tests.support.dice import load_cups
from tests.support.environment import ROOT, clean_environment, program
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address

pytestmark = pytest.mark.once

CATALOG = "games/locale/es/LC_MESSAGES/django"


def test_the_compiled_spanish_is_complete_and_matches_its_source():
    with (ROOT / f"{CATALOG}.mo").open("rb") as compiled:
        spanish = gettext.GNUTranslations(compiled)
    for entry in polib.pofile(ROOT / f"{CATALOG}.po"):
        assert entry.translated(), entry.msgid
        if entry.msgid_plural:
            said = {n - 1: spanish.ngettext(entry.msgid, entry.msgid_plural, n) for n in (1, 2)}
            assert said == entry.msgstr_plural
        elif entry.msgctxt:
            assert spanish.pgettext(entry.msgctxt, entry.msgid) == entry.msgstr
        else:
            assert spanish.gettext(entry.msgid) == entry.msgstr


def test_every_sentence_in_the_source_is_in_the_catalog(tmp_path):
    def sentences(root):
        catalog = polib.pofile(root / f"{CATALOG}.po")
        return {(each.msgctxt, each.msgid, each.msgid_plural) for each in catalog}

    program("xgettext")
    for folder in ("dudo_site", "games", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    collect = [sys.executable, "manage.py", "makemessages", "--locale", "es", "--no-obsolete"]
    subprocess.run(
        [*collect, "--settings", "dudo_site.settings"],
        cwd=tmp_path,
        check=True,
        env=clean_environment(DUDO_DATA_DIR=tmp_path / "data"),
    )
    assert sentences(tmp_path) == sentences(ROOT), "Run scripts/translate"


def test_a_browser_that_asks_for_spanish_gets_it_and_its_guest_keeps_it(db):
    visitor = Visitor()
    visitor.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es-PE,es;q=0.9"
    visitor.open("/new/").press("Crear mesa", player_name="Ana")
    del visitor.client.defaults["HTTP_ACCEPT_LANGUAGE"]
    assert visitor.open(visitor.address).text("h1") == "Mesa de Ana"
    assert visitor.values("html", "lang") == ["es"]
    assert visitor.open("/nowhere/").text("h1") == "Aquí no hay nada"


def test_the_footer_switches_language_for_a_stranger_and_for_good_for_a_player(ana):
    assert Visitor().open("/rules/").press("Español").text("h1") == "Cómo se juega"
    Visitor.signed_in_as(ana).press("Español")
    assert ana.get("/me/")["language"] == "es"


def test_two_players_read_one_table_each_in_their_own_words(ana, beto, game):
    Visitor.signed_in_as(beto).open("/account/").press(
        "Save", language="es", face_names="traditional"
    )
    load_cups(game, "22346", "12345")
    ana.move(game, "1x5")
    english, spanish = (Visitor.signed_in_as(each) for each in (ana, beto))
    assert spanish.open_table(game).text(".standing h2") == "Ana: una quina"
    assert english.open_table(game).text(".standing h2") == "Ana: one five"
    spanish.press("Cantar Dudo a una quina")
    assert spanish.text(".verdict") == "1 quina + 1 as = 2. Beto dudó y pierde un dado."


@pytest.mark.parametrize(
    ("names", "detail"),
    [
        ("plain", "Después de 1 as, el mínimo en doses es 3."),
        ("traditional", "Después de 1 as, el mínimo en tontos es 3."),
    ],
)
def test_errors_are_in_the_players_words(ana, beto, game, names, detail):
    beto.ok("PATCH", "/me/", {"language": "es", "face_names": names})
    beto.cannot(game, "moves", version=ana.move(game, "1x1")["version"], **spoken("2x2"))
    assert beto.problem["detail"] == detail
    Api().refused("GET", "/me/")
    assert ana.cannot(game, "moves", version=0, type="dudo") == "409 stale_version"
    assert ana.problem["detail"].startswith("The table has moved on")


def test_mail_is_in_the_readers_language_and_zone_not_the_movers(wait, smtp, ana, beto, game):
    beto.ok("PATCH", "/me/", {"language": "es", "time_zone": "America/Lima"})
    add_address(beto, "beto@example.org", smtp, deliver=send_what_is_due)
    assert smtp.subjects()[0].startswith("Tu código de Dudo")
    ana.move(game, "2x2")
    wait(seconds=15)
    assert smtp.subjects()[-1] == "Te toca en Ana's table: la apuesta es dos doses"
    body = smtp.messages[-1].get_body(["plain"]).get_content()
    assert "Tienes hasta el martes 5/1, 15:00." in body


def test_pages_show_the_players_zone_while_the_api_stays_in_utc(wait, ana, beto, game):
    visitor = Visitor.signed_in_as(beto)
    assert "Until Tue 5 Jan, 12:00 UTC" in visitor.open_table(game).text()
    for phones_zone in ("..%2F..%2Fetc", "Asia%2FTokyo", "Europe%2FMadrid"):
        visitor.client.cookies["dudo_zone"] = phones_zone
        visitor.open_table(game)
    assert "Until Tue 5 Jan, 21:00" in visitor.text()
    assert beto.get("/me/")["time_zone"] == "Asia/Tokyo"
    assert beto.see(game)["round"]["deadline"] == "2027-01-05T12:00:00.000000Z"


def test_plurals_are_right_in_spanish(ana, beto):
    ana.ok("PATCH", "/me/", {"language": "es"})
    visitor, game = Visitor.signed_in_as(ana), start_game(ana, beto)
    for words in ("Te toca en 1 mesa más", "Te toca en 2 mesas más"):
        start_game(ana, beto)
        assert visitor.open_table(game).text("#elsewhere") == words


def test_libraries_say_tu_as_we_do(ana):
    ana.ok("PATCH", "/me/", {"language": "es"})
    ana.refused("PUT", "/me/holiday/", {"days": 99})
    assert "Asegúrese" not in ana.problem["detail"]
    page = Visitor.signed_in_as(ana).open("/holiday/")
    error = page.send("/holiday/", page.fill("Empezar", days="x")[1]).text(".error")
    assert error.startswith("Escribe")
