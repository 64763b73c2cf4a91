"""Idempotency keys: a request that is sent twice is carried out once."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import digest
from games.models import Message, Receipt
from games.values.refusals import invalid


@dataclass(frozen=True, slots=True)
class Request:
    """A request with a key. Use it under a lock that a repeat of it would also take."""

    player: Player
    operation: str
    key: str
    asked: object

    def receipt(self) -> Receipt | None:
        """The receipt of an earlier run of this request, if there was one."""
        if not self.key:
            return None
        receipt = Receipt.objects.filter(player=self.player, key=self._scoped_key).first()
        if receipt and receipt.request != self._fingerprint:
            raise invalid("Idempotency-Key", _("This key was used for a different request."))
        return receipt

    def is_the_first(self) -> bool:
        """Needs no lock: a repeat waits on the receipt's unique key until the first ends."""
        if not self.key:
            return True
        mine = {"player": self.player, "key": self._scoped_key}
        return Receipt.objects.get_or_create({"request": self._fingerprint}, **mine)[1]

    def mark_done(self, game_id: str | None, *, message: Message | None = None) -> None:
        if self.key:
            Receipt.objects.create(
                player=self.player,
                key=self._scoped_key,
                request=self._fingerprint,
                game_id=game_id,
                message=message,
            )

    @property
    def _scoped_key(self) -> str:
        return digest(f"{self.operation}:{self.key}")

    @property
    def _fingerprint(self) -> str:
        return digest(json.dumps(self.asked, sort_keys=True))
