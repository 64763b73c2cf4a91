"""Resetting a name everywhere that it is used, and restoring it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.accounts.models import Player
from games.actions.core import locks
from games.actions.people import their_tables
from games.actions.people.players import reset_name
from games.actions.staff.effects import Effects, quoted
from games.models import Club, Game, Member, Seat
from games.moderation.models import Erased, Report, Sanction
from games.moderation.standing import is_ruled_out
from games.notifications import outbox
from games.notifications.models import Kind
from games.projections.names import Name, name_of_player, tables_named_by
from games.values.lookalikes import carries

About = Report.About

MOST_LISTED = 20
_WORDS = {
    About.PLAYER_NAME.value: ("player", "Guest"),
    About.TABLE_NAME.value: ("table", "Table"),
    About.CLUB_NAME.value: ("club", "Club"),
}


@dataclass(frozen=True, slots=True)
class Reset:
    name: Name
    """The name being judged. A table's name is also reset on its rematches, and a player's on
    the tables and clubs that they named after themselves."""
    and_all_theirs: bool = False

    def found(self) -> list[Erased]:
        """The players, tables and clubs that carry the name now."""
        name, author = self.name, self.name.author
        about_them = author and (name.kind == About.PLAYER_NAME or self.and_all_theirs)
        theirs = _written_by(author) if author and about_them else []
        if name.game:
            here = _of_tables(Game.objects.filter(series=name.game.series))
        elif name.club:
            here = _of_clubs(Club.objects.filter(pk=name.club.pk), author)
        else:
            here = theirs
        found = [each for each in here if carries(each["name"], name.text)]
        return found + [each for each in theirs if self.and_all_theirs and each not in found]


def reset(given: Sanction, asked: Reset, effects: Effects) -> None:
    """Erases the names that `asked` finds. Call with their `locks_for` held."""
    name, erased = asked.name, asked.found()
    ruled_out = [name.text, *(each["name"] for each in erased if asked.and_all_theirs)]
    given.names = list(dict.fromkeys(filter(None, ruled_out)))
    given.game, given.club, given.erased = name.game, name.club, erased
    given.save()
    for each in erased:
        _write(each, "", given.player)
    effects.changes.extend(_in_words(erased, "{name} become{s} “{blank}”."))
    what = _WORDS[name.kind][0]
    if name.text and not any(each["kind"] == name.kind for each in erased):
        effects.stays.append(
            f"The {what} is no longer called {quoted(name.text)}, and keeps the present name."
        )
    if given.player and not any(each["kind"] == About.PLAYER_NAME for each in erased):
        own_name = f"Their own name, {quoted(given.player.name)}, stays."
        effects.stays.append(own_name)
    names = ", ".join(map(quoted, given.names))
    if given.player and names:
        effects.changes.append(f"{quoted(given.player.name)} cannot use {names} again.")
    if name.game or name.club:
        effects.changes.append(f"Nobody can call this {what} {quoted(name.text)} again.")
    _show(erased, Kind.NAME_RESET, given.player, effects)


def note_what_is_left(player: Player, effects: Effects) -> None:
    """Lists the player's remaining names, so that the moderator sees what a ban leaves."""
    left = list(dict.fromkeys(each["name"] for each in _written_by(player)))
    if left:
        more = f", and {len(left) - MOST_LISTED} more" if len(left) > MOST_LISTED else ""
        listed = ", ".join(map(quoted, left[:MOST_LISTED]))
        effects.stays.append(f"These names of theirs stay: {listed}{more}.")


def may_come_back(given: Sanction) -> list[Erased]:
    """The names that undoing `given` may restore.

    These include names that an earlier undoing left erased because `given` still ruled them out.
    """
    related = Q(player=given.player_id or 0) | Q(club=given.club_id or "")
    related |= Q(game__series=given.game.series if given.game else "")
    undone = Sanction.objects.filter(related).exclude(undone_at=None).order_by("-pk")
    held_back = [
        each
        for erased in undone.values_list("erased", flat=True)
        for each in erased
        if any(carries(each["name"], name) for name in given.names)
    ]
    return list({(e["kind"], e["id"], e["name"]): e for e in [*given.erased, *held_back]}.values())


def put_back(given: Sanction, effects: Effects) -> None:
    """Restores names. Call once `given` is marked undone, with `locks_for(may_come_back)`."""
    back, renamed, held = [], [], []
    for each in may_come_back(given):
        if (row := _row_of(each)) is None:
            continue
        if is_ruled_out(each["name"], given.player, None if isinstance(row, Player) else row):
            held.append(each)
        elif not (name_of_player(row).text if isinstance(row, Player) else row.name):
            _write(each, each["name"], given.player)
            back.append(each)
        elif row.name != each["name"]:
            renamed.append(each)
    effects.changes.extend(_in_words(back, "{name} get{s} that name back."))
    effects.stays.extend(_in_words(renamed, "{name} {has} a newer name, which stays."))
    effects.stays.extend(_in_words(held, "{name} stay{s} reset, by another sanction."))
    place = given.club or given.game
    if free := [name for name in given.names if not is_ruled_out(name, given.player, place)]:
        effects.changes.append(f"{', '.join(map(quoted, free))} can be used again.")
    if given.names and not (back or renamed or held):
        effects.stays.append("No name is put back. Whoever wants it must type it again.")
    _show(back, Kind.NAME_RESTORED, given.player, effects)


def locks_for(names: list[Erased]) -> locks.Wanted:
    clubs = set(_ids(names, About.CLUB_NAME))
    players = Player.objects.filter(public_id__in=_ids(names, About.PLAYER_NAME))
    return locks.Wanted(clubs, _tables_showing(names), set(players.values_list("pk", flat=True)))


def _written_by(author: Player) -> list[Erased]:
    own = name_of_player(Player.objects.get(pk=author.pk)).text
    return [
        *([_erased(About.PLAYER_NAME, author.public_id, own)] if own else []),
        *_of_tables(tables_named_by(author)),
        *_of_clubs(Club.objects.filter(named_by=author), author),
    ]


def _of_tables(games: QuerySet[Game]) -> list[Erased]:
    named = games.exclude(name="").order_by("pk").values_list("pk", "name")
    return [_erased(About.TABLE_NAME, game_id, name) for game_id, name in named]


def _of_clubs(clubs: QuerySet[Club], author: Player | None) -> list[Erased]:
    return [
        _erased(About.CLUB_NAME, club.pk, club.name, theirs=club.named_by == author)
        for club in clubs.exclude(name="").order_by("pk")
    ]


def _erased(kind: Report.About, row_id: str, name: str, *, theirs: bool = True) -> Erased:
    return {"kind": kind.value, "id": row_id, "name": name, "theirs": theirs}


def _row_of(erased: Erased) -> Player | Game | Club | None:
    if erased["kind"] == About.PLAYER_NAME:
        return Player.objects.filter(public_id=erased["id"], is_active=True).first()
    if erased["kind"] == About.TABLE_NAME:
        return Game.objects.filter(pk=erased["id"]).first()
    return Club.objects.filter(pk=erased["id"]).first()


def _write(where: Erased, name: str, author: Player | None) -> None:
    if where["kind"] == About.TABLE_NAME:
        Game.objects.filter(pk=where["id"]).update(name=name)
    elif where["kind"] == About.CLUB_NAME:
        named_by = author if name and where["theirs"] else None
        Club.objects.filter(pk=where["id"]).update(name=name, named_by=named_by)
    elif name:
        Player.objects.filter(public_id=where["id"]).update(name=name, name_is_chosen=True)
    else:
        reset_name(Player.objects.get(public_id=where["id"]))


def _show(names: list[Erased], news: Kind, author: Player | None, effects: Effects) -> None:
    """Reloads pages, and notifies club members and hosts. The author is notified elsewhere."""
    their_tables.redraw_all(_tables_showing(names))
    members = Member.objects.filter(club__in=_ids(names, About.CLUB_NAME), left_at=None)
    hosts = Seat.objects.filter(
        game__in=_ids(names, About.TABLE_NAME), game__ended_at=None, is_host=True
    )
    not_theirs = ~Q(player=author.pk if author else 0)
    for member in (members := members.filter(not_theirs).select_related("player")):
        outbox.notify([member.player], kind=news, club_id=member.club_id)
    for host in (hosts := hosts.filter(not_theirs).select_related("player")):
        outbox.notify([host.player] if host.player else [], kind=news, game_id=host.game_id)
    if members:
        effects.changes.append("The club's members are told, without your reason.")
    if hosts:
        effects.changes.append("The table's host is told, without your reason.")


def _tables_showing(names: list[Erased]) -> set[str]:
    in_clubs = Game.objects.filter(club__in=_ids(names, About.CLUB_NAME), ended_at=None)
    shown = {*_ids(names, About.TABLE_NAME), *in_clubs.values_list("pk", flat=True)}
    for player in Player.objects.filter(public_id__in=_ids(names, About.PLAYER_NAME)):
        shown |= their_tables.ever_at(player)
    return shown


def _ids(names: list[Erased], kind: str) -> list[str]:
    return [each["id"] for each in names if each["kind"] == kind]


def _in_words(names: Iterable[Erased], sentence: str) -> list[str]:
    """Fills in `sentence` for each name. Tables or clubs with the same name share a line."""
    lines = []
    for (kind, name), count in Counter((each["kind"], each["name"]) for each in names).items():
        (what, blank), one = _WORDS[kind], count == 1
        who = f"The {what} {quoted(name)}" if one else f"The {count} {what}s {quoted(name)}"
        s, has = ("s", "has") if one else ("", "have")
        lines.append(sentence.format(name=who, blank=blank, s=s, has=has))
    return lines
