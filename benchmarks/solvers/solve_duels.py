"""Solves the rounds between two players, and writes the expert's tables."""

import argparse
import json
import lzma
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from benchmarks.solvers.duel import winning
from benchmarks.solvers.duel.tables import VARIANTS, Table, tables_of
from games.bots.duels import TABLE_FILE, Page

SCHEMA = """
    CREATE TABLE IF NOT EXISTS pages (
        variant TEXT, mine INTEGER, theirs INTEGER, standing TEXT, page BLOB,
        PRIMARY KEY (variant, mine, theirs, standing)
    )
"""


def store(tables: sqlite3.Connection, table: Table, pages: dict[str, Page]) -> None:
    key = table.variant, *table.dice
    with tables:
        tables.execute("DELETE FROM pages WHERE (variant, mine, theirs) = (?, ?, ?)", key)
        for standing, page in sorted(pages.items()):
            packed = lzma.compress(json.dumps(page, separators=(",", ":")).encode())
            tables.execute("INSERT INTO pages VALUES (?, ?, ?, ?, ?)", (*key, standing, packed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=("winning", *VARIANTS))
    parser.add_argument("--dice", nargs="+", type=int, help="only with so many on the table")
    args = parser.parse_args()
    parts = args.only or ("winning", *VARIANTS)
    if "winning" in parts:
        winning.work_out()
    wanted = [table for name in VARIANTS if name in parts for table in tables_of(name)]
    wanted = [table for table in wanted if not args.dice or sum(table.dice) in args.dice]
    with ProcessPoolExecutor() as pool, closing(sqlite3.connect(TABLE_FILE)) as tables:
        tables.execute("PRAGMA page_size = 512")
        tables.execute(SCHEMA)
        for table, pages in zip(wanted, pool.map(Table.solved, wanted), strict=True):
            store(tables, table, pages)
            print(table.variant, *table.dice, flush=True)
        tables.execute("VACUUM")
    print(f"{TABLE_FILE.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
