import pytest

from games.engine.rules import PRESETS
from games.models import Game
from tests.support.api import seat_everyone


def chosen(visitor, *names):
    picked = "input[name={0}][checked], [name={0}] [selected]"
    return [visitor.values(picked.format(name))[0] for name in names]


def test_a_newcomer_makes_this_weeks_table_with_a_name_alone(stranger):
    assert (
        stranger.open("/new/").text("#paces b") == "This week Now, together Last one with dice wins"
    )
    assert not stranger.page.select("details[open]")
    stranger.press("Create table", player_name="Ana")
    game = Game.objects.get()
    assert (game.name, game.turn_seconds, game.game_seconds) == ("Ana's table", 86400, 7 * 86400)
    options = {"dice": 3, "rounds": 15, "at_once": True, "least_opening": "quarter"}
    assert game.rules == PRESETS["dudo"].overridden(options)
    assert stranger.values("#invite") == [f"http://testserver/join/{game.invite}"]


def test_house_rules_and_the_clock_are_chosen_on_the_form(anas):
    picked = {"preset": "perudo", "dice": "4", "pika": "True", "turn_seconds": "none"}
    anas.open("/new/").press("Create table", pace="daily", **picked)
    game = Game.objects.get()
    assert game.rules == PRESETS["perudo"].overridden({"dice": 4, "pika": True})
    assert (game.preset, game.turn_seconds, game.round_seconds) == ("", None, None)


def test_a_pace_sets_the_dice_and_the_clock_and_says_how_long_it_takes(anas):
    assert anas.open("/new/").text("#pace-one_week + span :is(.for-2, .for-6)") == (
        "About 2 days About 7 days"
    )
    anas.press("Create table", pace="evening", preset="perudo")
    assert (Game.objects.get().rules.dice, Game.objects.get().turn_seconds) == (3, 120)
    assert "Rules: Perudo" in anas.text()


def test_house_rules_show_their_real_values(anas):
    anas.open("/new/").press("Create table", pace="one_week").follow("Change")
    assert chosen(anas, "preset", "loss", "calza", "dice") == ["quick", "gap", "False", "3"]
    anas.press("Save", pace="daily").follow("Change")
    assert chosen(anas, "preset", "loss", "calza", "dice") == ["dudo", "fixed", "True", "3"]


def test_reopening_shows_what_was_chosen_and_a_change_takes_effect(anas):
    picked = {"pace": "evening", "turn_seconds": "600", "preset": "liars_dice", "calza": "True"}
    anas.open("/new/").press("Create table", **picked).follow("Change")
    anas.press("Save", calza="True").follow("Change")
    assert chosen(anas, *picked) == list(picked.values())
    anas.press("Save", pace="no_hurry")
    game = Game.objects.get()
    assert (game.turn_seconds, game.rules.dice, game.rules.calza) == (7 * 86400, 5, True)
    anas.follow("Change").press("Save", preset="no_wilds")
    assert Game.objects.get().rules == PRESETS["no_wilds"]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"pace": "all_at_once", "preset": "perudo"},
        {"rules": {"rounds": 4, "at_once": True}, "clock": {"game_seconds": 77}},
        {"pace": "evening", "rules": {"rounds": 6, "palifico": "always"}},
        {"preset": "strict", "rules": {"dice": 2}, "clock": {"turn_seconds": 77}},
        {"pace": "one_week", "clock": {"round_seconds": 77}, "starts_when_full": True},
    ],
)
def test_saving_the_settings_untouched_changes_nothing(ana, anas, settings):
    game = ana.create(**settings)
    anas.open_table(game).follow("Change").press("Save")
    assert ana.see(game) == game


def test_rules_that_conflict_are_explained_and_the_form_is_kept(anas):
    anas.open("/new/").press(
        "Create table", name="Sunday", pace="daily", preset="no_wilds", loss="gap", pika="True"
    )
    assert anas.text("details[open] .error").startswith("Losing by the gap needs")
    assert anas.values("[name=name]") == ["Sunday"]
    assert not Game.objects.exists()
    anas.press("Create table", pika="False")
    assert Game.objects.get().rules == PRESETS["no_wilds"].overridden({"dice": 3, "loss": "gap"})


def test_a_form_that_leaves_the_house_rules_empty_still_works(anas):
    address, fields = anas.open("/new/").fill("Create table", pace="classic", preset="strict")
    kept = ("csrfmiddlewaretoken", "pace", "preset", "max_players", "visibility", "rated", "hints")
    anas.send(
        address, {name: fields[name] for name in kept} | {"on_timeout": "forfeit", "pika": ""}
    )
    game = Game.objects.get()
    assert (game.preset, game.turn_seconds, game.on_timeout) == ("strict", 86400, "forfeit")


def test_the_invite_says_how_long_and_what_it_asks_before_any_rule(ana, stranger):
    game = ana.create(pace="one_week", starts_when_full=True)
    page = stranger.open(f"/join/{game['invite']}").text()
    said = "About 7 days with 6 players. It asks for one look a day, to move or to leave a plan."
    assert page.index(said) < page.index("It starts by itself") < page.index("Rules")


def test_a_table_starts_by_itself_however_it_fills(ana, beto):
    two = {"max_players": 2, "starts_when_full": True}
    joined, with_a_bot = seat_everyone(ana, beto, **two), ana.do(ana.create(**two), "bots")
    waiting = seat_everyone(ana, beto, starts_when_full=True)
    assert [each["status"] for each in (joined, with_a_bot, waiting)] == [
        "playing",
        "playing",
        "waiting",
    ]
    assert ana.ok("PATCH", f"/games/{waiting['id']}/", {"max_players": 2})["status"] == "playing"
    assert seat_everyone(ana, beto, max_players=2)["status"] == "waiting"
