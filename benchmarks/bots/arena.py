"""How often one player beats a table of others. With no players named, the published matches."""

import argparse

from benchmarks.bots.matches import match
from benchmarks.bots.opponents import HELD_OUT, PLAYERS
from benchmarks.rig.progress import progress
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", help=f"2 to 10 of: {', '.join(PLAYERS)}")
    parser.add_argument("--games", type=int, default=2004, help="the default suits 2, 3, 4 or 6")
    parser.add_argument("--preset", choices=PRESETS, default=DEFAULT_PRESET)
    parser.add_argument("--pace", choices=PACES, help="plays the preset at this pace")
    parser.add_argument("--seed", default="arena")
    args = parser.parse_args()
    if unknown := set(args.players) - set(PLAYERS):
        parser.error(f"no such player: {', '.join(sorted(unknown))}")
    if args.players and not MIN_PLAYERS <= len(args.players) <= MAX_PLAYERS:
        parser.error(f"a table seats {MIN_PLAYERS} to {MAX_PLAYERS}")
    if args.games < 1:
        parser.error("--games must be at least 1")
    rules = PACES[args.pace].rules(PRESETS[args.preset]) if args.pace else PRESETS[args.preset]
    for hero, *rivals in [args.players] if args.players else PUBLISHED:
        label = f"{hero} against {', '.join(rivals)}"
        games = progress(range(args.games), hero)
        others = [PLAYERS[rival] for rival in rivals]
        score = match(PLAYERS[hero], others, rules, games, args.seed)
        held_out = hero == "expert" and set(rivals) <= set(HELD_OUT)
        print(f"{label}: {score}{', held out of tuning' if held_out else ''}", flush=True)


if __name__ == "__main__":
    main()
