"""Dice that a test chooses, and a look at everything that is stored."""

from random import Random

from django.apps import apps

from games.engine import deal as engine
from games.models import Event
from games.models.deal import Deal


class HostOpens(Random):
    """Seeded dice, and seat 0 always wins the draw to open."""

    def randrange(self, *bounds):
        return 0


def stored_deal(game):
    return Deal.objects.filter(game_id=game["id"]).latest("round")


def load_cups(game, *cups):
    """Overwrites the round in play. A cup is written "22356", and None leaves one alone."""
    deal = stored_deal(game)
    for seat, cup in enumerate(cups):
        if cup is not None:
            assert len(cup) == len(deal.cups[seat])
            deal.cups[seat] = sorted(map(int, cup))
    deal.save()


def deal_cups(game, *cups):
    """As if these had been dealt: the commitment is made to match."""
    load_cups(game, *cups)
    deal = stored_deal(game)
    started = Event.objects.get(game_id=game["id"], round=deal.round, type="round_started")
    started.details["commitment"] = engine.SealedCups(deal.cups, deal.salt).commitment
    started.save()


def everything_stored():
    labels = ("accounts", "games", "moderation", "notifications", "account")
    models = [model for model in apps.get_models() if model._meta.app_label in labels]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
