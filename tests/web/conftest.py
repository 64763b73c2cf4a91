from dataclasses import is_dataclass

import pytest
from django.template import VariableDoesNotExist

from tests.support.pages import Visitor

TOLD_APART_BY = {"Gap.ending"}
"""Templates that take objects of two kinds tell them apart by these."""


@pytest.fixture
def stranger(db):
    return Visitor()


@pytest.fixture
def anas(ana):
    """Ana's browser."""
    return Visitor.signed_in_as(ana)


@pytest.fixture
def betos(beto):
    return Visitor.signed_in_as(beto)


@pytest.fixture(autouse=True)
def _no_template_asks_for_what_is_not_there(monkeypatch):
    """Django takes a missing attribute as false, so a renamed one would go unnoticed."""
    missing, build = set(), VariableDoesNotExist.__init__

    def note(error, message, params=()):
        if len(params) == 2 and is_dataclass(params[1]):
            missing.add(f"{type(params[1]).__name__}.{params[0]}")
        build(error, message, params)

    monkeypatch.setattr(VariableDoesNotExist, "__init__", note)
    yield
    assert missing <= TOLD_APART_BY
