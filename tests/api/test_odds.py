import pytest

from tests.support.api import Api


@pytest.mark.parametrize(
    ("query", "at_least", "exactly"),
    [
        ("unseen=2&need=1&wild=true", 5 / 9, 4 / 9),
        ("unseen=2&need=1&wild=false", 11 / 36, 10 / 36),
        ("unseen=2&need=0", 1, 4 / 9),
        ("unseen=2&need=-1", 1, 0),
        ("unseen=2&need=3", 0, 0),
        ("unseen=0&need=0", 1, 1),
        ("unseen=two+dice&need=+uno+&wild=No", 11 / 36, 10 / 36),
        ("unseen=\uff12&need=1,0&wild=Sí", 5 / 9, 4 / 9),
    ],
)
def test_anyone_can_ask_for_the_odds(query, at_least, exactly):
    assert Api().get(f"/odds/?{query}") == pytest.approx({"at_least": at_least, "exactly": exactly})


@pytest.mark.parametrize(
    "query",
    ["", "unseen=51&need=1", "unseen=-1&need=1", "unseen=2&need=x", "unseen=2&need=1&wild=7"],
)
def test_odds_that_make_no_sense_are_refused(query):
    assert Api().refused("GET", f"/odds/?{query}") == "400 invalid"


@pytest.mark.parametrize(
    ("query", "field", "cause"),
    [
        ("need=1", "unseen", "This is missing. Give a number."),
        ("unseen=&need=1", "unseen", "This is empty. Type a number."),
        ("unseen=51&need=1", "unseen", "It can be at most 50."),
        ("unseen=2&need=1.5", "need", "Dice come whole, so leave out the fraction."),
        ("unseen=2&need=1&wild=maybe", "wild", "Say yes or no."),
    ],
)
def test_a_refusal_names_its_field_and_cause(query, field, cause):
    assert Api().request("GET", f"/odds/?{query}").json()["errors"] == {field: [cause]}
