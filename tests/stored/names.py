"""What a program could import from this version: each public name, with its arguments."""

import ast
import inspect
from functools import reduce
from importlib import import_module

from tests.support.environment import ROOT

# Programs reach these by their routes, which stay.
ONLY_BY_ROUTE = ("views", "security_views", "sign_in_views", "serializers", "admin", "migrations")


def public_names():
    found = {}
    for file in sorted([*ROOT.glob("games/**/*.py"), *ROOT.glob("dudo_site/**/*.py")]):
        parts = file.relative_to(ROOT).with_suffix("").parts
        if not set(parts) & set(ONLY_BY_ROUTE):
            module = ".".join(parts).removesuffix(".__init__")
            names = _defined(ast.parse(file.read_text()).body)
            found[module] = {name: arguments(look_up(module, name)) for name in names}
    return found


def look_up(module, name):
    def member(owner, part):
        return getattr(owner, part, None) if part in _fields(owner) else getattr(owner, part)

    return reduce(member, name.split("."), import_module(module))


def arguments(thing):
    """As in ["game_id", "*key=''"], where a star means by keyword only. None if it takes none."""
    function = vars(thing).get("__init__") if inspect.isclass(thing) else thing
    if not (inspect.isfunction(inspect.unwrap(function)) or inspect.ismethod(function)):
        return None
    return [_described(each) for each in inspect.signature(function).parameters.values()]


def _fields(owner):
    """Those of a form or a dataclass, which are not attributes of the class."""
    ancestors = owner.__mro__ if inspect.isclass(owner) else ()
    annotated = [name for each in ancestors for name in inspect.get_annotations(each)]
    return [*annotated, *getattr(owner, "base_fields", ())]


def _described(parameter):
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return str(parameter.replace(annotation=parameter.empty)) + "=..."
    name = ("*" if parameter.kind is parameter.KEYWORD_ONLY else "") + parameter.name
    if (default := parameter.default) is parameter.empty:
        return name
    return f"{name}={repr(default) if isinstance(default, str | int | None) else '...'}"


def _defined(statements, prefix=""):
    for statement in statements:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names = [statement.name]
            case ast.Assign() | ast.AnnAssign():
                targets = getattr(statement, "targets", None) or [statement.target]
                nodes = (node for target in targets for node in ast.walk(target))
                names = [node.id for node in nodes if isinstance(node, ast.Name)]
            case _:
                names = []
        for name in (name for name in names if name[0] != "_" and name != "Meta"):
            yield prefix + name
            if isinstance(statement, ast.ClassDef):
                yield from _defined(statement.body, f"{prefix}{name}.")
