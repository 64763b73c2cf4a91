import pytest

from tests.support.api import Api
from tests.support.clubs import play_the_leg, start_season


@pytest.fixture
def new_phone(db):
    return Api.guest("Beto")


@pytest.fixture
def played(club, ana, beto, cleo, wait):
    """All three have finished a game of the club's."""
    start_season(ana, club, legs=1)
    play_the_leg(club, [ana, beto, cleo])
    wait(seconds=0)
    return club
