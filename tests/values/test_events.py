from games.api.serializers.events import SHAPES
from games.engine.events import PLAY_EVENTS, BidPlaced
from games.projections.events import events_after
from games.values.events import STORY_EVENTS, TableEvent
from tests.support.api import play_out


def test_every_type_of_event_has_a_class_and_a_shape_in_the_api():
    assert {*PLAY_EVENTS, *TableEvent.values} == STORY_EVENTS.keys() == SHAPES.keys()


def test_a_stored_event_opens_as_what_was_stored(ana, beto, game):
    play_out(game, [ana, beto])
    for event in events_after(game["id"]):
        told = event.told
        assert told == type(told).from_details(event.round, told.details())
        assert (told.type, told.details().keys()) == (event.type, event.details.keys())


def test_an_event_that_lacks_a_newer_field_takes_its_default():
    assert not BidPlaced.from_details(1, {"seat": 0, "quantity": 2, "face": 3}).stand_in
