"""What makes a reveal worth a cheer. It names nobody, since the stand-in may have done it."""

from django.utils.translation import gettext as _

from games.engine.events import Reveal
from games.engine.moves import Claim, claim_of, counts_as


def feat_in(reveal: Reveal, *, aces_wild: bool) -> str:
    bid, found = reveal.bid, reveal.count or 0
    if reveal.call is None or bid is None or found < bid.quantity:
        return ""
    if claim_of(reveal.call) is Claim.EXACT:
        return _("A perfect Calza!") if found == bid.quantity else ""
    if not any(counts_as(die, bid.face, aces_wild=aces_wild) for die in reveal.cups[bid.seat]):
        return _("A pure bluff, and it stood!")
    return _("Spot on!") if found == bid.quantity else ""
