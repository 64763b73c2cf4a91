"""Reports and resets cannot be got round, and the audit log can be followed."""

from games.moderation.models import Report
from tests.support.api import Api, at
from tests.support.pages import Visitor
from tests.support.staff import Staff, row_of


def test_a_message_is_reported_from_itself_however_old_and_after_a_block(ana, beto, game, mod):
    first = beto.say(game, "the rude one")
    link = Visitor.signed_in_as(ana).open_table(game).follow("Report this message")
    for number in range(12):
        beto.say(game, f"filler {number}")
    ana.ok("PUT", f"/me/blocks/{beto.id}/")
    assert ana.get(at(game, "chat") + f"?player={beto.id}")["results"][0] == first
    link.open(link.address).press("Send the report", reason="Rude")
    page = mod.read(f"/admin/moderation/report/{Report.objects.get().pk}/change/")
    assert "Beto (reported) the rude one" in page


def test_a_name_that_was_reset_cannot_be_typed_again(mod):
    rude = Api.guest("Rude Name")
    mod.sanction(rude, "reset_name")
    for name in ("Rude Name", "RUDE  náme"):
        assert rude.refused("PATCH", "/me/", {"name": name}) == "400 invalid"
    assert rude.ok("PATCH", "/me/", {"name": "Eva"})["name"] == "Eva"


def test_the_audit_log_names_and_links_whom_and_what_and_is_searched_by_name(beto, game, mod):
    mod.sanction(beto, "warn")
    mod.do("game", game["id"], "pause")
    log = "/admin/moderation/auditentry/"
    by_player, by_game = (mod.client.get(f"{log}?q={each}").text for each in ("beto", "table"))
    assert f"/admin/accounts/player/{row_of(beto).pk}/change/" in by_player
    assert "mod: pause" not in by_player
    assert f"/admin/games/game/{game['id']}/change/" in by_game


def test_a_reported_moderator_is_not_shown_the_count(ana, beto, game, mod):
    reported = Staff.moderator("beto", beto)
    ana.do(game, "reports", player=beto.id, about="name", reason="Rude")
    assert "0 Open reports" in reported.read("/admin/")
    assert "1 Open reports" in mod.read("/admin/")
