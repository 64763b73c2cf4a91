"""Staff's own accounts, the audit log, the dashboard and the lists."""

from base64 import b32decode
from io import StringIO

import pytest
from bs4 import BeautifulSoup
from django.contrib import admin
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django_otp.oath import totp

from games.accounts.models import Player
from games.moderation.models import AuditEntry
from tests.support.api import Api, start_game
from tests.support.clubs import make_club
from tests.support.dice import everything_stored
from tests.support.pages import Visitor
from tests.support.staff import Staff

FACTOR = "/admin/second-factor/"


def lands_on(staff):
    return staff.client.get("/admin/", follow=True).wsgi_request.path


def listings():
    names = (f"{model._meta.app_label}_{model._meta.model_name}" for model in admin.site._registry)
    return [reverse(f"admin:{name}_changelist") for name in names]


def set_up_second_factor(staff):
    key = b32decode(BeautifulSoup(staff.client.get(FACTOR).text, "html.parser").find(id="key").text)
    staff.client.post(FACTOR, {"code": f"{totp(key):06}"})
    return key


def test_a_second_factor_is_asked_of_every_new_session(wait, mod):
    key = set_up_second_factor(mod)
    elsewhere = Staff(Player.objects.get(username="mod"))
    assert (lands_on(mod), lands_on(elsewhere)) == ("/admin/", FACTOR)
    assert 'id="key"' not in elsewhere.client.get(FACTOR).text
    assert elsewhere.client.post(FACTOR, {"code": f"{totp(key):06}"}).status_code == 400
    wait(seconds=30)
    elsewhere.client.post(FACTOR, {"code": f"{totp(key):06}"})
    assert lands_on(elsewhere) == "/admin/"
    assert lands_on(Staff.moderator()) == "/admin/"


def test_an_operator_can_require_it(wait, settings, mod, ana):
    settings.STAFF_NEED_2FA = True
    assert (lands_on(mod), mod.sanction(ana, "warn")) == (FACTOR, "302")
    set_up_second_factor(mod)
    assert mod.sanction(ana, "warn") == ""


def test_a_moderator_is_made_and_unmade_by_command_and_it_is_logged(mod):
    call_command("make_moderator", "mod", "--remove", stdout=StringIO())
    assert lands_on(mod) == "/admin/login/"
    assert [each.action for each in AuditEntry.objects.order_by("pk")] == [
        "make_moderator",
        "remove_moderator",
    ]


def test_no_list_in_admin_can_be_added_to_edited_or_deleted_from(mod, ana, beto, game):
    ana.do(game, "reports", player=beto.id, about="name", reason="Rude")
    mod.sanction(beto, "warn")
    make_club(ana, beto)
    owner = Staff(Player.objects.create_superuser("owner"))
    owner.client.get("/admin/")
    before = everything_stored()
    for listing, model in zip(listings(), admin.site._registry, strict=True):
        row = f"{listing}{model.objects.first().pk}"
        for address in (f"{listing}add/", f"{row}/change/", f"{row}/delete/"):
            assert owner.client.post(address, {"post": "yes"}).status_code == 403
    assert everything_stored() == before


def test_the_dashboard(mod, wait, time_machine, smtp, ana, beto, game):
    ana.do(game, "reports", player=beto.id, about="name", reason="Rude")
    start_game(ana, beto, clock={"turn_seconds": 60})
    smtp.refusing = True
    ana.ok("POST", "/me/email/", {"email": "ana@example.org"})
    wait(seconds=0)
    time_machine.shift(90)
    assert (
        "1 Open reports 2 Active games 1 Overdue turns 1 Failing notices "
        "90 s ago Worker's last heartbeat"
    ) in mod.read("/admin/")
    assert len(mod.client.get("/admin/games/game/?clock=overdue").context["cl"].result_list) == 1


@pytest.mark.parametrize("address", ["/admin/", *listings()])
def test_a_list_takes_as_many_queries_for_many_rows_as_for_one(mod, address):
    def queries_after_adding(count):
        for number in range(count):
            one, other = Api.guest(f"One {number}"), Api.guest(f"Other {number}")
            one.do(start_game(one, other), "reports", player=other.id, about="name", reason="Rude")
            mod.sanction(other, "warn")
        with CaptureQueriesContext(connection) as queries:
            assert mod.client.get(address).status_code == 200
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(4)


def test_signing_in_to_play_is_not_signing_in_to_moderate(ana):
    Staff.moderator("ana", ana)
    assert Visitor.signed_in_as(ana).open("/admin/").address.startswith("/admin/login/")


def test_a_guest_who_signs_in_to_admin_keeps_their_seat(ana, game):
    call_command("make_moderator", "mod", stdout=(said := StringIO()))
    visitor = Visitor.signed_in_as(ana).open("/admin/login/")
    assert "authenticated as Ana," in visitor.text(".errornote")
    token = visitor.values("[name=csrfmiddlewaretoken]")[0]
    fields = {
        "username": "mod",
        "password": said.getvalue().split()[-1],
        "csrfmiddlewaretoken": token,
    }
    visitor.send("/admin/login/?next=/admin/", fields)
    assert "Open reports" in visitor.follow("No, keep us apart").text()
    assert len(ana.see(game)["you"]["dice"]) == 5
