"""The guided round. Its address holds all of its state, so Back and reloading are safe."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.bots.lesson import BEST_FACE, TEACHER_NAME
from games.identifiers import is_id
from games.projections.lesson import view_lesson
from games.wording.coaching import move_in_words

ACES_EXPLAINED_AT = 2


@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    said, table = request.GET.get("said", ""), request.GET.get("table", "")
    found, table = view_lesson(said), table if is_id(table) else ""
    line = {str(n): n for n in range(len(found.sentences))}.get(request.GET.get("line", ""), 0)

    def address(said: str, line: int = 0) -> str:
        parts = {"table": table, "said": said, "line": line}
        return f"{request.path}?{urlencode({name: part for name, part in parts.items() if part})}"

    counting = BEST_FACE if line >= ACES_EXPLAINED_AT else None
    context = {
        "lesson": found,
        "bot": TEACHER_NAME,
        "table": table,
        "sentence": found.sentences[line],
        "cups": ["".join(map(str, cup)) for cup in found.cups],
        "counting": found.bids[-1].face if found.bids else counting,
        "onward": address(said, line + 1) if line + 1 < len(found.sentences) else None,
        "choices": [
            (move_in_words(move), address(f"{said},{code}" if said else code))
            for code, move in found.choices.items()
        ],
    }
    return render(request, "learn/lesson.html", context)
