"""The games API takes a shorter path than every other request, and must answer alike."""

import pytest

from tests.support.api import at

EVERY_ANSWER_HAS = ("Cache-Control", "Content-Language", "X-Content-Type-Options")


def test_only_the_games_api_skips_the_middleware_for_browsers(ana, game):
    short, whole = ana.request("GET", at(game)), ana.request("GET", "/me/")
    assert [hasattr(each.wsgi_request, "session") for each in (short, whole)] == [False, True]
    for header in EVERY_ANSWER_HAS:
        assert short[header] == whole[header]


@pytest.mark.parametrize("route", ["/games/", "/guests/"])
def test_both_paths_refuse_alike(ana, route):
    assert ana.refused("POST", route, raw=b" " * 70_000) == "413 too_large"
    assert ana.refused("GET", f"{route}no/such/route/") == "404 not_found"
