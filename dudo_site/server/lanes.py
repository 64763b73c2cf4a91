"""Each kind of request has threads of its own, so that no other kind can keep a move waiting."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field


@dataclass(slots=True)
class Lane:
    name: str
    threads: int
    most_waiting: int
    """Past this, a request is turned away at once."""
    paths: re.Pattern[str]
    waiting: int = 0
    pool: ThreadPoolExecutor = field(init=False)

    def __post_init__(self) -> None:
        self.pool = ThreadPoolExecutor(self.threads, thread_name_prefix=self.name)


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


MOVES = Lane(
    "moves",
    threads=2,
    most_waiting=2000,
    paths=_any_of(r"/api/v1/games/\w+/moves/", r"/t/\w+/(move|plan/set)/"),
)
PASSWORDS = Lane(
    "passwords",
    threads=1,
    most_waiting=30,
    paths=_any_of(r"/(api/v1|account)/(me/|sign-in/)?password/", "/admin/login/"),
)
# One thread, so that an answer which is sent in parts keeps its database connection.
HEAVY = Lane(
    "heavy",
    threads=1,
    most_waiting=30,
    paths=_any_of(
        r"/(t|api/v1/games)/\w+/(coach/|export.*)",
        r"/account/(data\.json|delete/|merge/)",
        r"/(c|api/v1/clubs)/\w+/seasons/",
        r"/api/v1/(me/data|me/merge|schema)/",
    ),
)
PAGES = Lane("pages", threads=4, most_waiting=2000, paths=_any_of(".*"))


def lane_for(method: str, path: str) -> Lane:
    if (method, path) == ("DELETE", "/api/v1/me/"):
        return HEAVY
    return next((lane for lane in (MOVES, PASSWORDS, HEAVY) if lane.paths.fullmatch(path)), PAGES)
