import pytest

from tests.support.pages import Visitor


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
