"""A locked club. Take the club's lock before the lock of any of its games."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import is_id
from games.models import Club, Member
from games.moderation.standing import require_may_play
from games.notifications import outbox
from games.notifications.models import Kind
from games.projections.clubs import no_such_club, visible_club
from games.values.refusals import Code, RefusedError


@dataclass(slots=True)
class LockedClub:
    club: Club
    actor: Player | None = None

    @classmethod
    def lock(cls, club_id: str, actor: Player | None = None, invite: str = "") -> "LockedClub":
        """Call inside a transaction. An actor must be a member, or hold the invite."""
        locked = Club.objects.select_for_update(no_key=True).filter(pk=club_id)
        if not is_id(club_id) or (club := locked.first()) is None:
            raise no_such_club()
        if actor:
            visible_club(club_id, actor, invite)
        return cls(club, actor)

    def place_of(self, player: Player | None) -> Member | None:
        return self.club.present.filter(player=player).first() if player else None

    def member_called(self, public_id: str, *, or_gone: bool = False) -> Member:
        places = self.club.members.all() if or_gone else self.club.present
        found = places.filter(player__public_id=public_id).select_related("player")
        if not is_id(public_id) or (member := found.first()) is None:
            raise RefusedError(Code.NOT_FOUND, _("They are not in this club."))
        return member

    @property
    def organisers(self) -> list[Player]:
        found = self.club.present.filter(is_organiser=True).select_related("player")
        return [member.player for member in found]

    def require_member(self) -> Member:
        if self.actor is None or (member := self.place_of(self.actor)) is None:
            raise no_such_club()
        require_may_play(self.actor)
        return member

    def require_organiser(self) -> Member:
        if not (member := self.require_member()).is_organiser:
            raise RefusedError(Code.FORBIDDEN, _("Only an organiser can do that."))
        return member

    def notify(self, kind: Kind, players: Iterable[Player], **detail: object) -> None:
        outbox.notify(list(players), kind=kind, club_id=self.club.pk, detail=detail or None)
