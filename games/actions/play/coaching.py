"""Having the coach go through a finished game, a stretch at a time."""

import math
import time

from django.utils.translation import gettext as _

from games.bots import coach
from games.models import Study
from games.projections.coaching import Progress, decisions_in, stored_study
from games.projections.game import GameView
from games.values.refusals import Code, RefusedError
from games.values.tables import Status


def study(game: GameView, *, seconds: float = math.inf) -> Progress:
    """Continues the stored study for up to `seconds`, with no transaction open meanwhile."""
    if game.status != Status.FINISHED:
        raise RefusedError(Code.WRONG_STATUS, _("The coach speaks once the game is over."))
    so_far = stored_study(game.id)
    remarks = so_far.remarks if so_far else []
    if so_far and len(remarks) == so_far.moves:
        return Progress(so_far.moves, so_far.moves)
    made = decisions_in(game)
    give_way = time.monotonic() + seconds
    for decision in made[len(remarks) :]:
        remarks.append(coach.remark_on(decision).to_json())
        if time.monotonic() > give_way:
            break
    facts = {"edition": coach.EDITION, "remarks": remarks, "moves": len(made)}
    Study.objects.update_or_create(facts, game_id=game.id)
    return Progress(len(remarks), len(made))
