"""Whatever a program could import from a release, it still can, with the same arguments."""

import gzip
import json
from importlib import import_module

import pytest

from games.aliases import ALIASES
from tests.stored.names import arguments, look_up
from tests.support.environment import ROOT

RELEASES = sorted(ROOT.glob("tests/stored/*/names.json.gz"))


def takes_the_same_calls(now, then):
    """The old arguments come first, as they were, and any new one may be left out."""
    keywords = [each for each in then if each.startswith("*")]
    by_position = then[: len(then) - len(keywords)]
    added = [each for each in now if each not in then]
    kept = now[: len(by_position)] == by_position and set(keywords) <= set(now)
    return kept and all("=" in each for each in added)


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.parent.name)
def test_every_released_name_imports_and_takes_the_same_calls(release):
    broken = []
    for module, names in json.loads(gzip.decompress(release.read_bytes())).items():
        import_module(module)
        for name, then in names.items():
            try:
                now = arguments(look_up(module, name))
            except AttributeError:
                broken.append(f"{module}:{name} is gone")
                continue
            if then and not takes_the_same_calls(now or [], then):
                broken.append(f"{module}:{name} took {then}, and now takes {now}")
    assert broken == []


def test_an_old_path_gives_the_very_same_object():
    for old, new in ALIASES.items():
        (module, _, name), (home, _, new_name) = old.partition(":"), new.partition(":")
        if name:
            imported = {}
            exec(f"from {module} import *", imported)
            assert imported[name] is getattr(import_module(home), new_name or name)
        else:
            assert import_module(old) is import_module(new)
            assert import_module(old).__spec__.name == new
