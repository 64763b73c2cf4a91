"""A table's rules and clock in plain words, generated from its options."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.rules import PRESETS, Rules
from games.values import quiet_hours
from games.values.clocks import Clock

_FOR_MATCHSTICKS = ("rounds", "at_once", "least_opening", "palifico")


def preset_name(preset: str | None) -> str:
    return _presets()[preset][0] if preset in _presets() and preset else _("House rules")


def rules_name(preset: str | None, rules: Rules) -> str:
    """A preset played with fewer dice, or for matchsticks, is still that game."""
    paced = {"dice": rules.dice}
    if rules.rounds:
        paced |= {key: getattr(rules, key) for key in _FOR_MATCHSTICKS}
    if rules.palifico == "always":
        paced.pop("palifico", None)
    same = (name for name, each in PRESETS.items() if each.to_json() | paced == rules.to_json())
    name = preset_name(preset or next(same, None))
    return _("%(game)s, for matchsticks") % {"game": name} if rules.rounds else name


def preset_summary(preset: str) -> str:
    return _presets()[preset][1]


def _presets() -> dict[str, tuple[str, str]]:
    return {
        "dudo": (_("Dudo"), _("The classic: wild aces, calza and palifico.")),
        "perudo": (_("Perudo"), _("As the boxed edition is usually played.")),
        "simple": (_("Simple"), _("For beginners: no palifico, no special ace bids.")),
        "liars_dice": (_("Liar's Dice"), _("Raise or doubt, and nothing else.")),
        "no_wilds": (_("No wilds"), _("An ace is only an ace.")),
        "fixed_face": (_("Fixed face"), _("Every round is palifico.")),
        "high_stakes": (_("High stakes"), _("A wrong doubt costs two dice.")),
        "strict": (_("Strict"), _("Dudo plays for two dice, Pika for one.")),
        "quick": (_("Quick"), _("Lose as many dice as you were wrong by. Half as many rounds.")),
    }


def dice_amount(count: int) -> str:
    return {1: _("a die"), 2: _("two dice")}.get(count) or _("%(count)d dice") % {"count": count}


def matchstick_amount(count: int) -> str:
    words = {1: _("a matchstick"), 2: _("two matchsticks")}
    return words.get(count) or _("%(count)d matchsticks") % {"count": count}


def describe_rules(rules: Rules) -> list[str]:
    return [*_the_aim(rules), *describe_play(rules)]


def describe_play(rules: Rules) -> list[str]:
    return [*_bidding(rules), *_calls(rules), *_palifico(rules)]


def _the_aim(rules: Rules) -> list[str]:
    if not rules.rounds:
        start = ngettext(
            "Everyone starts with %(count)d die. The last player with dice wins.",
            "Everyone starts with %(count)d dice. The last player with dice wins.",
            rules.dice,
        )
        return [start % {"count": rules.dice}]
    start = ngettext(
        "Everyone has %(count)d die in every round, and nobody goes out.",
        "Everyone has %(count)d dice in every round, and nobody goes out.",
        rules.dice,
    )
    aim = _(
        "Whoever loses a round takes matchsticks, and the fewest matchsticks win. "
        "A tie goes to whoever won more rounds."
    )
    rounds = _("Rounds: %(count)d, rounded up so that everyone opens equally often.")
    at_once = _("They are all dealt at the start, each with its own cups and order of seats.")
    last = _("Whoever resigns, or lets a turn run out and never plays, comes last.")
    return [
        f"{start % {'count': rules.dice}} {aim}",
        " ".join([rounds % {"count": rules.rounds}, *([at_once] if rules.at_once else [])]),
        last,
    ]


def _bidding(rules: Rules) -> list[str]:
    if rules.palifico == "always":
        return [
            _(
                "Bid how many of a face there are on the whole table. Every round is palifico: "
                "aces are not wild, the first bid locks the face, and only the quantity rises."
            )
        ]
    lines = [
        _(
            "Bid how many of a face there are on the whole table. "
            "Raise with more dice, or as many of a higher face."
        )
    ]
    if not rules.wilds:
        lines.append(_("Aces are not wild: they are simply the lowest face."))
    elif rules.ace_bids == "plain":
        lines.append(_("Aces are wild and count as every face. In bids they are the lowest face."))
    else:
        lines.append(
            _(
                "Aces are wild and count as every face. To bid aces, halve the quantity, "
                "rounding up. To leave aces, double it and add one."
            )
        )
    if not rules.open_on_aces:
        lines.append(_("An ordinary round cannot open on aces."))
    if rules.least_opening == "quarter":
        lines.append(_least_opening(rules))
    return lines


def _least_opening(rules: Rules) -> str:
    words = [_("A round opens on at least a quarter of the dice on the table, rounded up.")]
    if rules.ace_bids == "halve" and rules.open_on_aces:
        words.append(_("Aces need half of that."))
    if rules.palifico != "off":
        words.append(_("A palifico round can open on one."))
    return " ".join(words)


def _at_stake(rules: Rules, penalty: int) -> str:
    """Nobody can lose more dice than they hold, and so nobody takes more matchsticks."""
    return matchstick_amount(min(penalty, rules.dice))


def _dudo(rules: Rules) -> str:
    if rules.rounds:
        return _(
            "Dudo says the last bid is too high. If it is, the bidder takes %(bluff)s. "
            "If not, you take %(doubt)s."
        ) % {
            "bluff": _at_stake(rules, rules.bluff_penalty),
            "doubt": _at_stake(rules, rules.dudo_penalty),
        }
    if rules.loss == "gap":
        return _(
            "Dudo says the last bid is too high. Whoever is wrong loses as many dice as the bid "
            "missed the count by. If the bid is exact, everyone but the bidder loses a die."
        )
    return _(
        "Dudo says the last bid is too high. If it is, the bidder loses %(bluff)s. "
        "If not, you lose %(doubt)s."
    ) % {"bluff": dice_amount(rules.bluff_penalty), "doubt": dice_amount(rules.dudo_penalty)}


def _calls(rules: Rules) -> list[str]:
    lines = [_dudo(rules)]
    if rules.pika and rules.rounds:
        lines.append(_("Pika is the same doubt, for one matchstick either way."))
    elif rules.pika:
        lines.append(_("Pika is the same doubt, for one die either way."))
    if not rules.calza or (rules.palifico == "always" and not rules.calza_in_palifico):
        return [*lines, _("There is no Calza.")]
    lines.append(_calza(rules))
    if not rules.calza_in_palifico and rules.palifico != "off":
        lines.append(_("There is no Calza in a palifico round."))
    if not rules.calza_heads_up:
        lines.append(_("There is no Calza with two players left."))
    return lines


def _calza(rules: Rules) -> str:
    if rules.rounds:
        return _(
            "Calza says the last bid is exactly right. If it is, you hand back a matchstick, even "
            "below zero. If not, you take %(penalty)s."
        ) % {"penalty": _at_stake(rules, rules.calza_penalty)}
    return _(
        "Calza says the last bid is exactly right. If it is, you win back a lost die. "
        "If not, you lose %(penalty)s."
    ) % {"penalty": dice_amount(rules.calza_penalty)}


def _palifico(rules: Rules) -> list[str]:
    if rules.palifico == "always":
        return []
    if rules.palifico == "off":
        return [_("There is no palifico.")]
    lines = [
        _(
            "A player who drops to one die opens a palifico round: "
            "aces are not wild, and the first bid locks the face."
        )
    ]
    if rules.palifico == "once":
        lines.append(_("Each player gets one palifico round in a game."))
    if not rules.palifico_heads_up:
        lines.append(_("There is no palifico with two players left."))
    return lines


def describe_rated(rated: bool) -> list[str]:
    words = _(
        "This game is rated. It is for players with an email address, and leaving counts as last."
    )
    return [words] if rated else []


def describe_hints(allowed: bool) -> list[str]:
    return [] if allowed else [_("The odds hint is off for everyone.")]


def describe_clock(clock: Clock, *, in_a_season: bool = False) -> str:
    if not clock.game_seconds:
        return _turns_and_rounds(clock, in_a_season=in_a_season)
    turns = [_turns_and_rounds(clock, in_a_season=in_a_season)] if clock.turn_seconds else []
    bell = _(
        "The bell rings %(time)s after the start. The rounds that are still open are then played "
        "at once, by your plans or else by a stand-in."
    ) % {"time": duration(clock.game_seconds)}
    if in_a_season:
        holidays = _("A holiday does not stop it: the stand-in plays your cups as they come.")
    else:
        holidays = _(
            "A holiday pauses a game of two people. With more, the stand-in plays your cups as "
            "they come."
        )
    return " ".join([*turns, bell, holidays])


def _turns_and_rounds(clock: Clock, *, in_a_season: bool) -> str:
    turn_seconds, round_seconds = clock.turn_seconds, clock.round_seconds
    if round_seconds:
        sentence = _(
            "The bell rings %(time)s after each deal. The rest of that round is then played at "
            "once, by your plan or else by a stand-in."
        ) % {"time": duration(round_seconds)}
        if in_a_season:
            stops = _("Quiet hours and holidays do not stop it.")
        else:
            stops = _("Quiet hours do not stop it. A holiday does, where two people are left.")
        return f"{sentence} {stops}"
    if turn_seconds is None and in_a_season:
        return _(
            "There is no clock, but the whole club waits for this table. "
            "After a week on one turn, a stand-in takes your seat until you come back."
        )
    if turn_seconds is None:
        return _(
            "There is no clock. "
            "After a week on one turn, the others can hand your seat to a stand-in."
        )
    if clock.forfeits:
        sentence = _(
            "You have %(time)s for each turn. If it runs out, you forfeit the game. "
            "No stand-in covers for you here, not even on holiday."
        )
    else:
        sentence = _(
            "You have %(time)s for each turn. If it runs out, a stand-in makes that one move."
        )
    if quiet_hours.apply_to(turn_seconds):
        sentence += " " + _("Your quiet hours do not count.")
    return sentence % {"time": duration(turn_seconds)}


def duration(seconds: int) -> str:
    """Exact, in the largest unit that divides it."""
    if seconds % 86400 == 0:
        count = seconds // 86400
        return ngettext("%d day", "%d days", count) % count
    if seconds % 3600 == 0:
        count = seconds // 3600
        return ngettext("%d hour", "%d hours", count) % count
    if seconds % 60 == 0:
        count = seconds // 60
        return ngettext("%d minute", "%d minutes", count) % count
    return ngettext("%d second", "%d seconds", seconds) % seconds
