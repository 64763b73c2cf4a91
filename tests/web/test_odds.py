from urllib.parse import urlencode

import pytest

from tests.support.pages import Visitor

pytestmark = pytest.mark.django_db

PLAIN = {"dice": "15", "cup": "155", "quantity": "6", "face": "5", "wild": "on"}


def asked(**typed):
    return Visitor().open(f"/odds/?{urlencode(PLAIN | typed)}")


@pytest.mark.parametrize(
    ("field", "ways"),
    [
        ("dice", [" 15 ", "15.", "15,0", "15 dice", "Fifteen", "quince dados"]),
        ("dice", ["\uff11\uff15", "\u200e\u0661\u0665"]),
        ("cup", ["a 5, a 5 and a 1", "un 5, un 5 y un as", "one ace, 2 fives"]),
        ("cup", ["5/1/5", "[1, 5, 5]", "1+5+5", "A 5 5", "A55", "⚀⚄⚄", "1, 5 y 5", "1 2x5"]),
        ("cup", ["an ace and two fives", "un as, dos quinas", "uno cinco cinco", "5 5 ace"]),
        ("cup", ["1, 2 5s", "an ace and two 5s", "1 and 2 5's"]),
        ("quantity", ["six", "SEIS", "+6", "06"]),
        ("face", ["fives", "quina", "⚄"]),
        ("wild", ["true", "1", "sí"]),
    ],
)
def test_it_takes_what_people_type(field, ways):
    expected = asked().page.select("#answer")
    assert asked().text(".figures dd") == "82% 21% 7.0"
    for typed in ways:
        assert asked(**{field: typed}).page.select("#answer") == expected, typed


@pytest.mark.parametrize("no", ["0", "off", "no", "false"])
def test_a_no_is_not_taken_for_a_tick(no):
    visitor = asked(wild=no)
    assert visitor.text(".figures dd").endswith(" 4.0")
    assert not visitor.page.select("[name=wild][checked]")


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"dice": ""}, "Dice on the table: This is empty. Type a number."),
        ({"dice": "51"}, "Dice on the table: It can be at most 50."),
        ({"dice": "1 5"}, "Dice on the table: Type just one number, such as 6."),
        ({"dice": "9" * 5000}, "Dice on the table: Use 80 characters at most."),
        ({"cup": "1 7"}, "Your cup: “7” is not a face. Type your dice, each from 1 to 6."),
        ({"cup": "1 <b>"}, "Your cup: “b” is not a face. Type your dice, each from 1 to 6."),
        ({"cup": "dos 5"}, "Your cup: “dos 5” could be one face or two. Type each die, as in 5 5."),
        ({"cup": "??"}, "Your cup: Type each die as a number from 1 to 6, such as 1 3 5."),
        ({"cup": "123456"}, "Your cup: That is 6 dice, and a cup holds five at most."),
        ({"quantity": "0"}, "How many: It must be at least 1."),
        ({"quantity": "2,5"}, "How many: Dice come whole, so leave out the fraction."),
        ({"dice": "1", "cup": ""}, "How many: There is only 1 die on the table."),
        ({"face": ""}, "Face: Choose the face of the bid, from 1 to 6."),
        ({"wild": "maybe"}, "Aces are wild: Say yes or no."),
    ],
)
def test_a_refusal_names_its_field_and_cause(typed, refusal):
    assert asked(**typed).text(".error") == refusal


def test_every_fault_is_named_at_once_and_an_address_without_dice_is_not_ignored():
    errors = Visitor().open("/odds/?cup=7&quantity=3&face=2").values(".error", "id")
    assert errors == ["id_dice_error", "id_cup_error"]


def test_an_impossible_bid_is_called_impossible_and_a_long_shot_is_not():
    assert "this bid is impossible" in asked(cup="234", quantity="13").text("#answer")
    assert "impossible" not in asked(cup="234", quantity="12").text("#answer")
