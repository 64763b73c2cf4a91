import pytest

from games.engine.rules import OPTIONS, PRESETS, InvalidRulesError, Rules

DUDO = {
    "dice": 5,
    "wilds": True,
    "ace_bids": "halve",
    "open_on_aces": True,
    "dudo_penalty": 1,
    "bluff_penalty": 1,
    "pika": False,
    "calza": True,
    "calza_penalty": 1,
    "calza_in_palifico": True,
    "calza_heads_up": True,
    "palifico": "each_time",
    "palifico_heads_up": True,
    "loss": "fixed",
    "rounds": None,
    "at_once": False,
    "least_opening": "any",
}

DIFFERENCES = {
    "dudo": {},
    "perudo": {
        "open_on_aces": False,
        "palifico": "once",
        "palifico_heads_up": False,
        "calza_heads_up": False,
        "calza_in_palifico": False,
    },
    "simple": {"ace_bids": "plain", "palifico": "off", "calza_penalty": 2},
    "liars_dice": {"ace_bids": "plain", "palifico": "off", "calza": False},
    "no_wilds": {"wilds": False, "ace_bids": "plain", "palifico": "off"},
    "fixed_face": {"palifico": "always"},
    "high_stakes": {"dudo_penalty": 2},
    "strict": {"pika": True, "dudo_penalty": 2, "bluff_penalty": 2},
    "quick": {"loss": "gap", "palifico": "off", "calza": False},
}


def test_the_eight_presets():
    assert {name: rules.to_json() for name, rules in PRESETS.items()} == {
        name: DUDO | differences for name, differences in DIFFERENCES.items()
    }


def test_every_option_lists_its_values():
    assert OPTIONS.keys() == DUDO.keys()


def test_an_override_brings_the_option_it_needs():
    assert Rules().overridden({"wilds": False}).ace_bids == "plain"
    assert Rules().overridden({"pika": True}).dudo_penalty == 2


@pytest.mark.parametrize(
    ("overrides", "option", "reason"),
    [
        ({"jokers": True}, "jokers", "unknown"),
        ({"dice": 6}, "dice", "value"),
        ({"dice": True}, "dice", "value"),
        ({"wilds": 1}, "wilds", "value"),
        ({"wilds": False, "ace_bids": "halve"}, "ace_bids", "conflict"),
        ({"pika": True, "dudo_penalty": 1}, "dudo_penalty", "conflict"),
    ],
)
def test_impossible_rules_name_their_option(overrides, option, reason):
    with pytest.raises(InvalidRulesError) as refused:
        Rules().overridden(overrides)
    assert (refused.value.option, refused.value.reason) == (option, reason)
