"""Bad input gets its documented error, never a 500, and changes nothing."""

import json

import pytest

from games.plumbing import limits
from tests.support.api import Api, at, seat_everyone
from tests.support.clubs import make_club, of, start_season
from tests.support.dice import everything_stored
from tests.support.schema import published

BROKEN_BODIES = [
    b"{",
    b"[]",
    b"null",
    b"7",
    b'"text"',
    b"\xff\xfe{}",
    b"\x00",
    b'{"version": NaN}',
    b'{"version": ' + b"9" * 5000 + b"}",
    b"[" * 30_000 + b"]" * 30_000,
    b'{"a":' * 5000 + b"1" + b"}" * 5000,
]
WRONG_VALUES = [
    True,
    1.5,
    1e308,
    -(2**70),
    2**70,
    "\0",
    "\ud800",
    "x" * 5000,
    [None],
    [[[]]],
    {"\0": "\ud800"},
    json.loads("[" * 200 + "]" * 200),
]


def routes(*methods):
    return [
        (method.upper(), path.removeprefix("/api/v1"))
        for path, operations in published()["paths"].items()
        for method in operations
        if method in methods
    ]


def address(path, room):
    return path.format_map(room["club"] if path.startswith("/club") else room["parts"])


def fields_of(method, path):
    body = published()["paths"][f"/api/v1{path}"][method.lower()].get("requestBody")
    if body is None:
        return {}
    name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    return published()["components"]["schemas"][name]["properties"]


@pytest.fixture
def room(ana, beto):
    room, club = seat_everyone(ana, beto), make_club(ana, beto)
    start_season(ana, club)
    feed = {"service": "json", "address": "https://feed.invalid/news"}
    code = ana.do(room, "code")["code"]

    def parts(subject, feeds):
        named = {"id": subject["id"], "invite": subject["invite"], "player": beto.id}
        return named | {
            "code": code,
            "number": 1,
            "feed": ana.ok("POST", feeds, feed)["id"],
        }

    return room | {"parts": parts(room, at(room, "feeds")), "club": parts(club, of(club, "feeds"))}


@pytest.fixture
def _nothing_changes(room):
    before = everything_stored()
    yield
    assert everything_stored() == before


@pytest.mark.usefixtures("_nothing_changes")
@pytest.mark.parametrize(("method", "path"), routes("post", "patch", "put"))
@pytest.mark.thorough
def test_a_broken_body_is_invalid_and_a_huge_one_too_large(ana, room, method, path):
    path = address(path, room)
    for body in BROKEN_BODIES:
        assert ana.refused(method, path, raw=body) == "400 invalid", body[:20]
    assert ana.refused(method, path, raw=b" " * 65_537) == "413 too_large"


@pytest.mark.usefixtures("_nothing_changes")
@pytest.mark.parametrize(
    ("method", "path"), [each for each in routes("post", "patch", "put") if fields_of(*each)]
)
@pytest.mark.thorough
def test_a_wrong_value_is_refused_by_the_name_of_its_field(ana, room, method, path):
    for field, shape in fields_of(method, path).items():
        for value in WRONG_VALUES:
            if value is True and shape.get("type") == "boolean":
                continue
            outcome = ana.refused(method, address(path, room), {field: value})
            assert outcome == "400 invalid", (field, value)
            assert field in ana.problem["errors"], (field, value)


@pytest.mark.usefixtures("_nothing_changes")
@pytest.mark.parametrize(
    "settings",
    [
        {"rules": {"jokers": True}},
        {"rules": {"dice": 6}},
        {"rules": {"dice": True}},
        {"rules": {"dice": None}},
        {"rules": {"wilds": 1}},
        {"rules": {"palifico": ["off"]}},
        {"rules": {"wilds": False, "ace_bids": "halve"}},
        {"rules": {"pika": True, "dudo_penalty": 1}},
        {"rules": None},
        {"clock": {"turn_seconds": 19}},
        {"clock": {"turn_seconds": 14 * 86400 + 1}},
        {"clock": {"turn_seconds": "60"}},
        {"clock": {"on_timeout": "wait"}},
        {"clock": {"seconds": 60}},
        {"max_players": 1},
        {"max_players": 11},
        {"preset": "poker"},
        {"visibility": "secret"},
        {"name": "x" * 61},
        {"nmae": "Sunday"},
    ],
    ids=str,
)
def test_settings_out_of_bounds_are_invalid(ana, room, settings):
    for method, path in (("POST", "/games/"), ("PATCH", at(room))):
        assert ana.refused(method, path, settings) == "400 invalid"
        assert ana.problem["errors"].keys() == settings.keys()


@pytest.mark.parametrize("seconds", [20, 14 * 86400, None])
def test_clocks_at_the_bounds_are_taken(ana, seconds):
    assert ana.create(clock={"turn_seconds": seconds})["clock"]["turn_seconds"] == seconds


@pytest.mark.parametrize(
    "move",
    [
        {"type": "bid", "quantity": 2, "face": 7},
        {"type": "bid", "quantity": 0, "face": 2},
        {"type": "bid", "quantity": "2", "face": 2},
        {"type": "bid", "face": 2},
        {"type": "dudo", "face": 2},
        {"type": "pass"},
        {},
    ],
    ids=str,
)
def test_a_malformed_move_is_invalid(ana, game, move):
    assert ana.cannot(game, "moves", version=game["version"], **move) == "400 invalid"
    assert ana.see(game) == game


@pytest.mark.usefixtures("_nothing_changes")
@pytest.mark.parametrize(
    "name", ["", "  ", "A\0na", "A\nna", "\u202eAna", "\u200b", "\u3164", "\x1b[31m", "x" * 41]
)
def test_a_name_with_stray_characters_is_invalid(name):
    assert Api().refused("POST", "/guests/", {"name": name}) == "400 invalid"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ana   María ", "Ana María"),
        ("In\u0303aki", "Iñaki"),
        ("\ufeffAna\u200b", "Ana"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        ("مريم", "مريم"),
        ("<b>O'Neil</b>", "<b>O'Neil</b>"),
    ],
)
def test_a_name_works_as_it_is_typed(db, typed, kept):
    assert Api.guest(typed).get("/me/")["name"] == kept


@pytest.mark.parametrize(("method", "path"), routes("get"))
@pytest.mark.thorough
def test_no_query_or_id_is_a_server_error(ana, room, method, path):
    operation = published()["paths"][f"/api/v1{path}"]["get"]
    names = [each["name"] for each in operation.get("parameters", []) if each["in"] == "query"]
    for value in ("%00", "-1", "9" * 5000, "1e400", "%ff", "%ED%A0%80", "²", "''"):
        for name in names:
            answer = ana.request(method, f"{address(path, room)}?{name}={value}")
            assert answer.status_code in (200, 400, 404, 409)
        if "{" in path:
            strange = path.format(id=value, player=value, invite=value, number=value, code=value)
            assert ana.refused(method, strange) == "404 not_found"
    assert ana.request(method, address(path, room)).status_code in (200, 400, 409)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nope", "Basic YTpi", "Bearer ñ \0"])
def test_a_bad_token_is_not_authenticated(db, header):
    answer = Api().request("GET", "/me/", headers={"Authorization": header})
    assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")
    assert answer["Content-Type"] == "application/problem+json"


def test_unknown_routes_and_methods_are_problems_too(ana):
    assert ana.refused("POST", "/games") == "404 not_found"
    assert ana.refused("DELETE", "/games/") == "405 method_not_allowed"


def test_guessing_tokens_is_slowed_down_without_locking_out_the_neighbours(ana, wait):
    guesser = Api(token="guess")
    for _ in range(limits.BAD_TOKENS.most):
        assert guesser.refused("GET", "/me/") == "401 not_authenticated"
    slowed = guesser.request("GET", "/me/", headers={"X-Forwarded-For": "198.51.100.7"})
    assert (slowed.status_code, slowed["Retry-After"]) == (429, "60")
    assert ana.get("/me/")["name"] == "Ana"
    wait(seconds=60)
    assert guesser.refused("GET", "/me/") == "401 not_authenticated"


def test_limits_can_be_switched_off_for_load_tests(db, settings):
    settings.RATE_LIMITS = False
    outcomes = {Api(token="x").refused("GET", "/me/") for _ in range(limits.BAD_TOKENS.most + 1)}
    assert outcomes == {"401 not_authenticated"}


def test_a_long_list_is_refused_by_its_length_and_not_item_by_item(ana):
    game = ana.create()
    assert ana.cannot(game, "seats/order", version=1, order=[9] * 20_000) == "400 invalid"
    assert len(str(ana.problem)) < 500
