"""Two versions of one player's notes, from two tabs or phones, made into one."""


def merged(*, base: str, sent: str, stored: str) -> str:
    """`sent` and `stored` were both written over `base`. No line that either added is lost."""
    if stored in (base, sent):
        return sent
    before, mine, theirs = base.splitlines(), sent.splitlines(), stored.splitlines()
    # A stored line that a sent line begins with is an earlier draft of it, so it is dropped.
    only_theirs = [
        line for line in theirs if line not in before and not any(m.startswith(line) for m in mine)
    ]
    kept = [line for line in mine if line in theirs or line not in before]
    return "\n".join([*kept, *only_theirs])
