"""The coach's remarks, and the bots' characters, in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.coach import Remark, Verdict, is_about_exactness
from games.engine.events import Resigned
from games.engine.moves import Bid, Call, Move
from games.wording.bids import bid_in_words, call_name, face_name
from games.wording.chances import percent

WORTH_SAYING = 0.05
A_BLUFF_BELOW, EVEN, NEARLY_SURE = 0.25, 0.5, 0.9


def move_in_words(move: Move) -> str:
    return bid_in_words(move) if isinstance(move, Bid) else call_name(move)


def describe_remark(remark: Remark) -> str:
    if remark.by_stand_in:
        return _("The stand-in made this move.")
    return " ".join(
        filter(None, [_odds(remark), _reading(remark), _verdict(remark), _basis(remark)])
    )


def _basis(remark: Remark) -> str:
    """Says where the verdict comes from. That every move loses is certain either way."""
    if remark.verdict is Verdict.NO_WAY_OUT or remark.is_solved is None:
        return ""
    return _("(From the solved tables.)") if remark.is_solved else _("(An estimate.)")


def early_ending(left: Resigned, name: str) -> str:
    if left.forfeit:
        ended = _("The game ended when %(name)s ran out of time.")
    elif left.removed:
        ended = _("The game ended when a moderator removed %(name)s.")
    else:
        ended = _("The game ended when %(name)s resigned.")
    return ended % {"name": name}


def _odds(remark: Remark) -> str:
    if is_about_exactness(remark.move):
        if remark.chance == 0:
            return _("With that cup, it was impossible for the bid to be exact.")
        odds = _("From that cup, the bid was %(chance)s likely to be exact.")
    elif remark.chance == 0:
        return _("With that cup, the bid was impossible.")
    elif remark.chance == 1:
        return _("That cup alone made the bid true.")
    else:
        odds = _("From that cup, the bid was %(chance)s likely to be true.")
    return odds % {"chance": percent(remark.chance)}


def _reading(remark: Remark) -> str:
    if remark.chance_read is None or abs(remark.chance_read - remark.chance) < WORTH_SAYING:
        return ""
    facts = {"chance": percent(remark.chance_read), "count": remark.bids_on_face}
    if not (remark.face and remark.bids_on_face):
        return _("Given what else was bid, nearer %(chance)s.") % facts
    return ngettext(
        "After %(count)s bid on %(face)s, nearer %(chance)s.",
        "After %(count)s bids on %(face)s, nearer %(chance)s.",
        remark.bids_on_face,
    ) % (facts | {"face": face_name(remark.face)})


def _verdict(remark: Remark) -> str:
    match remark.verdict:
        case Verdict.GOOD:
            praise = _("Well played: going by the odds alone would have been a mistake.")
            return f"{_agreement(remark)} {praise}"
        case Verdict.SOUND:
            return _agreement(remark)
        case Verdict.CLOSE:
            unsure = _("The expert leans to %(move)s, but is not sure that it is better.")
            return unsure % {"move": move_in_words(remark.expert_move)}
        case Verdict.MISTAKE:
            return _fault(remark)
        case Verdict.SURE_LOSS:
            lost = _("That move was certain to lose the round.")
            return f"{lost} {_fault(remark)}"
        case Verdict.NO_WAY_OUT:
            return _("By then every move lost the round.")


def _agreement(remark: Remark) -> str:
    if _is_a_bluff(remark):
        return _("It is a bluff, and the expert would try it too.")
    if isinstance(remark.move, Call) and remark.expert_chance is not None:
        if remark.expert_chance < EVEN:
            agrees = _(
                "The expert agrees: %(call)s is right only %(chance)s of the time, "
                "but no other move is clearly better."
            )
        else:
            agrees = _("The expert agrees: %(call)s is right %(chance)s of the time.")
        return agrees % {"call": call_name(remark.move), "chance": percent(remark.expert_chance)}
    return _("The expert agrees.")


def _fault(remark: Remark) -> str:
    void = _("In the end the round was void, so it cost nothing.") if remark.in_void_round else ""
    return f"{_better(remark)} {_cost(remark)} {void}".strip()


def _better(remark: Remark) -> str:
    """Gives no percentage: readers would subtract it from the bid's, and call that the cost."""
    chance = remark.expert_chance or 0
    if _is_a_bluff(remark):
        better = _("The expert would have bluffed with %(move)s, hoping to be believed.")
    elif chance >= NEARLY_SURE:
        better = _("The expert would have said %(move)s, with little or no risk of being wrong.")
    elif chance > EVEN:
        better = _("The expert would have said %(move)s, which is right more often than not.")
    else:
        better = _("The expert would have said %(move)s, as the better gamble.")
    return better % {"move": move_in_words(remark.expert_move)}


def _cost(remark: Remark) -> str:
    if not (games := round(remark.win_cost * 100)):
        return _("The difference is less than 1 game won in 100.")
    return ngettext(
        "That wins about %(count)d more game in 100.",
        "That wins about %(count)d more games in 100.",
        games,
    ) % {"count": games}


def _is_a_bluff(remark: Remark) -> bool:
    """Whether the expert's move, and not the player's, is a bluff."""
    chance = remark.expert_chance
    return isinstance(remark.expert_move, Bid) and chance is not None and chance < A_BLUFF_BELOW


def bot_characters() -> list[tuple[str, str, str]]:
    return [
        ("easy", _("Easy"), _("Gets carried away")),
        ("normal", _("Normal"), _("Never lies")),
        ("bold", _("Daring"), _("Opens high, and hates to call")),
        ("trusting", _("Trusting"), _("Believes what you bid")),
        ("sly", _("Sly"), _("Lies first, and then is honest")),
        ("expert", _("Expert"), _("Reads you, and bluffs")),
    ]


def habit_of(level: str) -> str:
    """A line that tells how a bot plays."""
    return next(habit for each, _name, habit in bot_characters() if each == level)
