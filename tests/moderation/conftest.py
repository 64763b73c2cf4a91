import pytest

from tests.support.staff import Staff


@pytest.fixture
def mod(db):
    return Staff.moderator()
