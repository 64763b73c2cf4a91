"""Every request passes the same middleware, a move as much as any other."""

import pytest

from tests.support.api import at

EVERY_ANSWER_HAS = ("Cache-Control", "Content-Language", "X-Content-Type-Options")


def test_the_games_api_passes_the_same_middleware_as_the_rest(ana, game):
    table, account = ana.request("GET", at(game)), ana.request("GET", "/me/")
    assert [hasattr(each.wsgi_request, "session") for each in (table, account)] == [True, True]
    for header in EVERY_ANSWER_HAS:
        assert table[header] == account[header]


@pytest.mark.parametrize("route", ["/games/", "/guests/"])
def test_all_routes_refuse_alike(ana, route):
    assert ana.refused("POST", route, raw=b" " * 70_000) == "413 too_large"
    assert ana.refused("GET", f"{route}no/such/route/") == "404 not_found"
