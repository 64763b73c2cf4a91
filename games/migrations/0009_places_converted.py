"""Makes points exact, gives each player one place in a club, and ends the handovers of 0.2.0."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Count, F
from django.utils import timezone

PARTS = 2520
WEEK = timedelta(days=7)

Rows = Callable[[str], Any]


def make_points_exact(rows: Rows) -> None:
    """A finished season keeps the points, places and titles that it was given."""
    standings = rows("games.Standing")
    standings.filter(place=None).delete()
    standings.update(parts=F("points") * PARTS)
    standings.filter(place=1).update(is_champion=True)
    tables = defaultdict(list)
    for entry in rows("games.Entry").select_related("season", "game").order_by("pk"):
        tables[entry.season_id, entry.leg, entry.table].append(entry)
    for entries in tables.values():
        others = max(1, len(entries) - 1)
        for number, entry in enumerate(entries):
            if entry.game is None:
                entry.seat = number
            if entry.points is not None:
                # Every share was a whole number of halves of an opponent before it was rounded.
                exact = round(entry.points * others / 50) * 50 * PARTS // others
                entry.parts = entry.points * PARTS if entry.season.status == "finished" else exact
                entry.won = entry.points == 100
                entry.attendance = _attendance(entry)
            entry.save()
    for notice in rows("notifications.Notification").filter(kind="season_over"):
        notice.detail["champion"] = notice.detail["place"] == 1
        notice.save()


def _attendance(entry: Any) -> str:
    if entry.game is None or entry.game.status != "finished":
        return ""
    story = entry.game.events.filter(type__in=["bid", "reveal", "resigned"])
    theirs = [
        (kind, made)
        for kind, made in story.values_list("type", "details")
        if made.get("caller" if kind == "reveal" else "seat") == entry.seat
    ]
    has_planned = entry.game.seats.filter(number=entry.seat).exclude(plan_round=None).exists()
    if has_planned or any(kind != "resigned" and not made.get("stand_in") for kind, made in theirs):
        return "played"
    was_covered = any(made.get("stand_in") or made.get("forfeit") for _, made in theirs)
    if was_covered:
        return "missed"
    has_looked = entry.game.seats.filter(number=entry.seat, seen_seq__gt=0).exists()
    return "not_needed" if has_looked and not theirs else ""


def end_handovers(rows: Rows) -> None:
    """An open one has no code, so it must be made again. A seat that was promised still passes."""
    handovers = rows("games.Handover")
    for handover in handovers.filter(status="open"):
        _decline(rows, handover)
    handovers.filter(status="taken_back").update(status="passed")
    handovers.filter(is_confirmed=True).update(confirmed_at=F("created_at"))
    rows("notifications.Notification").filter(kind="taken_back").update(kind="passed_on")
    for seat in rows("games.Seat").exclude(passing=None).filter(game__ended_at=None):
        handover = seat.passing
        if handover.member_id:
            seat.member_id = handover.member_id
            if seat.game.status == "playing" and not (seat.away or seat.game.rated):
                # Whoever sits there may no longer move, so the stand-in finishes the round.
                seat.away = seat.player_id != handover.member.player_id
                rows("games.Game").filter(pk=seat.game_id).update(due_at=timezone.now())
            seat.save()
        elif (seat.away or seat.on_holiday) and not seat.game.rated:
            handover.status, handover.confirmed_at = "open", handover.created_at
            handover.save()
        else:
            _decline(rows, handover)
    for handover in handovers.exclude(notes={}).order_by("created_at"):
        for game in rows("games.Game").filter(pk__in=handover.notes):
            if not game.seats.filter(player=handover.former_id).exists():
                rows("games.ShelvedNotes").update_or_create(
                    {"notes": handover.notes[game.pk]}, game=game, player_id=handover.former_id
                )


def _decline(rows: Rows, handover: Any) -> None:
    handover.status = "declined"
    handover.save()
    if handover.taker and handover.taker.is_active:
        rows("notifications.Notification").create(
            player_id=handover.taker_id,
            kind="claim_declined",
            version=0,
            club_id=handover.member and handover.member.club_id,
            game_id=handover.seat and handover.seat.game_id,
        )


def fold_places(rows: Rows) -> None:
    """A merge or a handover could leave a player with an old place, and its points, uncounted."""
    members = rows("games.Member")
    twice = members.values("club", "player").annotate(places=Count("pk")).filter(places__gt=1)
    for each in list(twice):
        theirs = members.filter(club=each["club"], player=each["player"])
        kept, *gone = theirs.order_by(F("left_at").desc(nulls_first=True), "pk")
        kept.was_removed = bool(kept.left_at) and theirs.filter(was_removed=True).exists()
        kept.save()
        for model in ("Entry", "Standing", "Seat", "Handover"):
            rows(f"games.{model}").filter(member__in=gone).update(member=kept)
        keys = [place.pk for place in gone]
        for post in rows("notifications.Post").filter(feed__club=each["club"]):
            for line in post.detail.get("rows", []):
                line[0] = kept.pk if line[0] in keys else line[0]
            post.save()
        members.filter(pk__in=keys).delete()
    # Someone who is gone is dropped when their table is dealt. They must not now be dealt twice.
    for entry in rows("games.Entry").filter(game=None, parts=None).order_by("pk"):
        same = rows("games.Entry").filter(season=entry.season_id, leg=entry.leg)
        if same.filter(member=entry.member_id).exclude(pk=entry.pk).exists():
            entry.delete()


def set_the_clocks(rows: Rows) -> None:
    now, playing = timezone.now(), rows("games.Game").filter(status="playing")
    untimed = playing.filter(turn_seconds=None, round_seconds=None).exclude(season=None)
    untimed.exclude(turn_started_at=None).update(
        deadline=now + WEEK, reminder_at=now + WEEK / 2, warning_at=now + WEEK * 4 / 5, due_at=now
    )
    for game_id in playing.exclude(round_seconds=None).values_list("pk", flat=True):
        deals = rows("games.Event").filter(game=game_id, type="round_started")
        if dealt := deals.order_by("seq").last():
            seen_it = rows("games.Seat").filter(game=game_id, seen_seq__gte=dealt.seq)
            seen_it.update(looked_round=dealt.round)


def convert(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)

    for step in (make_points_exact, end_handovers, fold_places, set_the_clocks):
        step(rows)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_places"), ("notifications", "0005_clubs")]

    operations = [migrations.RunPython(convert)]
