"""Lets a program import by the paths in `games.aliases`, and gives it the very same objects."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from games.aliases import ALIASES


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def __init__(self) -> None:
        # By the module that must answer for them.
        self._old_names: dict[str, dict[str, str]] = defaultdict(dict)
        for old, new in ALIASES.items():
            module, _, name = old.partition(":")
            if name:
                self._old_names[ALIASES.get(module, module)][name] = new

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in ALIASES:
            return ModuleSpec(name, _Moved())
        if name not in self._old_names:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Dissolved(self._old_names[name]), is_package=True)
        spec.loader = _Remaining(name, spec.origin, self._old_names[name])
        return spec


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(ALIASES[module.__name__])


class _Dissolved(Loader):
    """For a module whose names have all gone to others."""

    def __init__(self, old_names: dict[str, str]) -> None:
        self._old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        _answer_for(module, self._old_names)


class _Remaining(SourceFileLoader):
    """For a module that has lost some of its names."""

    def __init__(self, name: str, path: str, old_names: dict[str, str]) -> None:
        super().__init__(name, path)
        self._old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        _answer_for(module, self._old_names)
        super().exec_module(module)


def _answer_for(module: ModuleType, old_names: dict[str, str]) -> None:
    """Only when asked, since a name may have gone to a module that imports this one."""

    def names() -> list[str]:
        return sorted({*vars(module), *old_names})

    def look_up(name: str) -> Any:
        if name == "__all__":
            return [each for each in names() if not each.startswith("_")]
        if name not in old_names:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        home, _, new_name = old_names[name].partition(":")
        return getattr(import_module(home), new_name or name)

    vars(module).update(__getattr__=look_up, __dir__=names)
