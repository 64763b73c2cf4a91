from collections.abc import Sequence

from games.delivery import messages
from games.delivery.channels.services import formats
from games.identifiers import digest
from games.notifications.models import Delivery, Destination
from games.plumbing import links
from games.projections.news import Item
from games.projections.notices import Notice


def send(delivery: Delivery, notices: Sequence[Notice]) -> None:
    hook = delivery.address
    formats.send(hook, compose(hook, notices))


def compose(hook: Destination, notices: Sequence[Notice]) -> formats.Message:
    """`notices` come most urgent first. The last are dropped if they do not fit the message."""
    items = [
        Item(
            each.kind,
            "\n".join(filter(None, [messages.headline(each), messages.move_by(each)])),
            links.absolute(messages.page_for(each)),
            {"id": each.id, "game": each.game, "club": each.club},
        )
        for each in notices
    ]
    while len(items) > 1 and not formats.fits(hook, items):
        items.pop()
    name = digest(" ".join(each.id for each in notices))[:24]
    return formats.Message(f"msg_{name}", "notices", messages.summary(notices), items)
