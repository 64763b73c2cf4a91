"""Where we lean on what a library does not promise, its version is bounded. This says why.

To raise a bound, read the library's changes to these names, and run the tests of what uses them.
"""

import ast
import inspect
import tomllib
from importlib import import_module

import pytest
from packaging.requirements import Requirement

from tests.support.environment import ROOT

FLOWS = "allauth.account.internal.flows"
SHARED_FLOW = "the API drives the same flow as the pages, for clients with no cookies"
SLEEPING = "an idle worker sleeps in place of polling"
LEANED_ON = [
    ("django", "django.db.models.query", "_iterable_class", "a prepared read makes rows with it"),
    ("django", "django.utils.log", "_has_been_logged", "a failed health check is not logged"),
    ("djangorestframework", "rest_framework.request", "_request", "allauth needs Django's own"),
    (
        "drf-spectacular",
        "drf_spectacular.openapi",
        "_get_response_bodies",
        "it lists a route's refusals",
    ),
    ("django-allauth", "allauth.account.forms", "_user", SHARED_FLOW),
    ("django-allauth", f"{FLOWS}.login_by_code", "LoginCodeVerificationProcess", SHARED_FLOW),
    (
        "django-allauth",
        f"{FLOWS}.email_verification_by_code",
        "EmailVerificationProcess",
        SHARED_FLOW,
    ),
    (
        "uvicorn",
        "uvicorn.protocols.http.httptools_impl",
        "_start_asgi_task",
        "it shows which request to tell of a lost connection",
    ),
    ("kombu", "kombu.transport.virtual.base", "_get_many", SLEEPING),
    ("kombu", "kombu.transport.virtual.base", "_deliver", SLEEPING),
    ("kombu", "kombu.transport.memory", "_queue_for", SLEEPING),
    ("a2wsgi", "a2wsgi.wsgi", "build_environ", "it turns a request into WSGI's form"),
]
# Python and Django document these, in spite of their underscore.
DOCUMENTED = {
    "_meta",
    "_base_manager",
    "_default_manager",
    "_state",
    "_replace",
    "_asdict",
    "_exit",
}


@pytest.mark.parametrize(("library", "module", "name", "why"), LEANED_ON)
def test_it_is_still_there_and_its_library_is_bounded(library, module, name, why):
    assert name in inspect.getsource(import_module(module)), why
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [bounds] = [each.specifier for each in map(Requirement, listed) if each.name == library]
    assert "<" in {bound.operator for bound in bounds}, why


def test_no_other_private_name_is_used():
    files = [*ROOT.glob("games/**/*.py"), *ROOT.glob("dudo_site/**/*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    ours = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    private = {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute)
        and node.attr.startswith("_")
        and not node.attr.endswith("__")
        and ast.unparse(node.value) not in ("self", "cls")
    }
    assert private - ours - DOCUMENTED - {row[2] for row in LEANED_ON} == set()
