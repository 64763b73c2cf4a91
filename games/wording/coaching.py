"""The coach's remarks, and the bots' characters, in plain words."""

from django.utils.translation import gettext as _

from games.bots.coach import Remark, is_about_exactness
from games.engine.moves import Bid, Move
from games.wording.bids import bid_in_words, call_name
from games.wording.chances import percent


def move_in_words(move: Move) -> str:
    return bid_in_words(move) if isinstance(move, Bid) else call_name(move)


def describe_remark(remark: Remark) -> str:
    if is_about_exactness(remark.move):
        odds = _("From that cup, the bid was %(chance)s likely to be exact.")
    else:
        odds = _("From that cup, the bid was %(chance)s likely to be true.")
    if remark.expert_move == remark.move:
        advice = _("The expert agrees.")
    else:
        advice = _("The expert would have said %(move)s.") % {
            "move": move_in_words(remark.expert_move)
        }
    return f"{odds % {'chance': percent(remark.chance)}} {advice}"


def bot_characters() -> list[tuple[str, str, str]]:
    return [
        ("easy", _("Easy"), _("Gets carried away")),
        ("normal", _("Normal"), _("Never lies")),
        ("expert", _("Expert"), _("Reads you, and bluffs")),
    ]
