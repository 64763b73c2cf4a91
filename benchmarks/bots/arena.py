"""How often one player beats a table of others. With no players named, the published matches."""

import argparse
from pkgutil import resolve_name

from benchmarks.bots.matches import match
from benchmarks.bots.opponents import HELD_OUT, PLAYERS
from benchmarks.rig.progress import progress
from games.bots.levels import Strategy
from games.engine.legal import IllegalMoveError
from games.engine.rules import DEFAULT_PRESET, MAX_PLAYERS, MIN_PLAYERS, PRESETS
from games.values.paces import PACES

PUBLISHED = (
    ("expert", "expert-0.1.0"),
    ("expert", "plain"),
    ("expert", "timid"),
    ("expert", "reckless"),
    ("expert", "bluffer"),
    ("expert", "always-doubt"),
    ("expert", "normal"),
    ("expert", "bold"),
    ("expert", "trusting"),
    ("expert", "sly"),
    ("bold", "normal"),
    ("trusting", "normal"),
    ("sly", "normal"),
    ("normal", "easy"),
    ("expert", *["plain"] * 5),
    ("expert", *["expert-0.1.0"] * 5),
)


def _strategy(name: str) -> Strategy:
    strategy: Strategy = PLAYERS.get(name) or resolve_name(name)
    if not callable(strategy):
        raise ValueError(f"{name} is not a function. Write module:function")
    return strategy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "players",
        nargs="*",
        help=f"2 to 10 of: {', '.join(PLAYERS)}, or your own as module:function",
    )
    parser.add_argument("--games", type=int, default=2004, help="the default suits 2, 3, 4 or 6")
    parser.add_argument("--preset", choices=PRESETS, default=DEFAULT_PRESET)
    parser.add_argument("--pace", choices=PACES, help="plays the preset at this pace")
    parser.add_argument("--seed", default="arena")
    args = parser.parse_args()
    try:
        players = {**PLAYERS, **{name: _strategy(name) for name in args.players}}
    except (ImportError, AttributeError, ValueError) as error:
        parser.error(f"no such player: {error}")
    if args.players and not MIN_PLAYERS <= len(args.players) <= MAX_PLAYERS:
        parser.error(f"a table seats {MIN_PLAYERS} to {MAX_PLAYERS}")
    if args.games < 1:
        parser.error("--games must be at least 1")
    rules = PACES[args.pace].rules(PRESETS[args.preset]) if args.pace else PRESETS[args.preset]
    for hero, *rivals in [args.players] if args.players else PUBLISHED:
        label = f"{hero} against {', '.join(rivals)}"
        games = progress(range(args.games), hero)
        others = [players[rival] for rival in rivals]
        try:
            score = match(players[hero], others, rules, games, args.seed)
        except IllegalMoveError as error:
            parser.exit(1, f"{label}: a move was against the rules ({error})\n")
        held_out = hero == "expert" and set(rivals) <= set(HELD_OUT)
        print(f"{label}: {score}{', held out of tuning' if held_out else ''}", flush=True)


if __name__ == "__main__":
    main()
