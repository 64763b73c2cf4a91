"""What must hold after every step. A new one needs only `@always`."""

from collections import Counter
from datetime import timedelta
from fractions import Fraction

from django.utils import timezone

from games.models.deal import Deal
from games.projections.game import view_game
from games.projections.seasons import view_season
from games.values.seasons import PARTS
from tests.model.ledger import FinalLine, total_of

CHECKS = []


def always(check):
    CHECKS.append(check)
    return check


@always
def no_cup_is_seen_by_anyone_it_was_not_dealt_to(rows, ledger):
    for game in rows.games_that_are("playing"):
        seats = [(s.player_id, s.member and s.member.player_id) for s in rows.seats_at(game)]
        facts = game.version, game.last_seq, seats, rows.people
        if ledger.looked_at.get(game) == facts:
            continue
        ledger.looked_at[game] = facts
        deals = dict(Deal.objects.filter(game=game).values_list("round", "cups"))
        for viewer in (None, *rows.people):
            seen = view_game(game.pk, viewer, game.invite)
            for each in seen.open_rounds:
                lifted = seen.last_reveal and seen.last_reveal.round
                assert lifted != each.number, "Live cups are lifted"
                if each.you and each.you.dice:
                    seat = seen.you.seat
                    owner = ledger.person(ledger.dealt_to[game.pk, each.number, seat])
                    assert owner == viewer.pk, f"{viewer} sees the cup of {rows.players.get(owner)}"
                    assert list(each.you.dice) == sorted(deals[each.number][seat]), "Another's cup"


@always
def a_live_game_has_the_rounds_that_it_should(rows, ledger):
    for game in rows.games.values():
        owed = game.score.most_rounds_left if game.is_in_play and game.rules.at_once else 1
        assert len(rows.rounds_at(game)) == owed * game.is_in_play, f"{game} has the wrong rounds"


@always
def every_live_game_can_move(rows, ledger):
    for game in rows.games_that_are("waiting"):
        hosts = [seat.player for seat in rows.seats_at(game) if seat.is_host]
        assert len(hosts) == 1, f"{game} has {len(hosts)} hosts"
        assert _is_able(hosts[0]) or hosts[0].pk in rows.departing, f"The host of {game} is gone"
    for game in rows.games_that_are("playing"):
        if game.held:
            continue
        # A reminder makes a game due too, and moves nothing.
        alarms = filter(None, [*rows.alarms_at(game), game.pause_ends_at])
        if game.due_at and game.due_at <= max([timezone.now(), *alarms]):
            continue
        assert not game.season_id, f"Nothing will ever end the turn at {game}"
        assert not game.clock_seconds, f"The clock has lost track of {game}"
        for seat in (rows.seats_at(game)[each.turn] for each in rows.rounds_at(game)):
            assert seat.player, f"{game} waits for a bot"
            can_come = _is_able(seat.player) or seat.player_id in rows.departing
            assert can_come, f"{game} waits for nobody"


@always
def every_live_season_can_move(rows, ledger):
    live = {game.season for game in rows.games_that_are("playing")}
    for season in rows.seasons_that_are("playing"):
        if season.is_due or season in live:
            continue
        ledger.reached["a season waiting"] += 1
        unscored = [e for e in rows.entries.values() if e.season == season and e.parts is None]
        assert not unscored, f"{season} has forgotten a table"
        assert season.leg < season.legs, f"{season} waits after its last leg"
        if season.deals_at:
            assert season.deals_at < timezone.now() + timedelta(days=7, hours=2), (
                "It waits too long"
            )
            continue
        # Only housekeeping notices that a suspension has run out.
        ready = [
            each
            for each in rows.present(season.club)
            if _is_able(each.player)
            and not each.sits_out
            and (each.player.suspended_until or ledger.tidied_at) <= ledger.tidied_at
        ]
        assert len(ready) < 2, f"{season} waits, with {len(ready)} ready"


@always
def only_its_last_leg_or_an_organiser_ends_a_season(rows, ledger):
    for season in rows.seasons_that_are("finished"):
        played = {each.leg for each in ledger.results.values() if each.season == season.pk}
        assert season.leg == season.legs, f"{season} ended at leg {season.leg} of {season.legs}"
        assert max(played, default=0) <= season.legs, f"{season} had a leg too many"
    for season in rows.seasons_that_are("cancelled"):
        if not rows.present(season.club):
            ledger.called_off.add(season.pk)
        assert season.pk in ledger.called_off, f"Nobody called off {season}"


@always
def points_are_the_sum_of_the_results(rows, ledger):
    for season in rows.seasons.values():
        if season.pk not in ledger.final:
            shown = _shown(season, rows, ledger)
            assert len(shown) == len({line.owner for line in shown}), "Someone has two lines"
            theirs = _counted(season, rows, ledger)
            owed = {line.owner: 0 for line in shown if _is_able(rows.players[line.owner])}
            owed |= {owner: total_of(results)[0] for owner, results in theirs.items()}
            found = {line.owner: line.points for line in shown}
            assert found == owed, f"{season} shows {_named(found, rows)} for {_named(owed, rows)}"


@always
def a_title_is_earned_and_then_kept(rows, ledger):
    for season in rows.seasons_that_are("finished"):
        shown = _shown(season, rows, ledger)
        if season.pk not in ledger.final:
            champions = [line.owner for line in shown if line.is_champion]
            ledger.reached["a champion" if champions else "a season with no champion"] += 1
            _require_earned(champions, _counted(season, rows, ledger), rows)
            ledger.final[season.pk] = shown
        # Two who have since become one person are shown once, at the better place.
        then = {}
        for each in ledger.final[season.pk]:
            then.setdefault(ledger.person(each.owner), (each.points, each.is_champion))
        now = {each.owner: (each.points, each.is_champion) for each in shown}
        assert len(now) == len(shown), "Someone has two lines"
        assert now == then, f"The final standings of {season} have changed"


@always
def a_season_seat_is_dealt_to_the_holder_of_its_place(rows, ledger):
    """Unless they are gone, or have another seat there."""
    for game in ledger.just_dealt:
        if game.season_id:
            seats = rows.seats_at(game)
            for seat in seats:
                holder = rows.players[ledger.person(ledger.results[game.pk, seat.number].owner)]
                sits = holder in [each.player for each in seats]
                assert sits or not _is_able(holder), f"{seat} was dealt the seat of {holder}"


@always
def a_claim_gives_the_holder_time_to_object(rows, ledger):
    now = timezone.now()
    for claim in ledger.just_passed:
        assert not claim.former.holiday_end(now), f"{claim.former} lost their place on holiday"
        assert claim.confirmed_by, "A claim passed with no code typed"
        assert claim.is_agreed or now - claim.created_at >= timedelta(days=1), "It passed too soon"


@always
def no_seek_or_challenge_waits_for_ever(rows, ledger):
    for game in rows.games_that_are("waiting"):
        seats = rows.seats_at(game)
        assert game.origin == "table" or game.due_at, f"{game} will never lapse"
        assert len(seats) == {"seek": 1, "challenge": 2}.get(game.origin, len(seats)), game.origin


@always
def a_started_game_stays_rated(rows, ledger):
    for game_id, players in ledger.rated.items():
        game = rows.games[game_id]
        assert game.rated, f"{game} has lost its rating"
        assert [seat.player_id for seat in rows.seats_at(game)] == players, "A rated seat passed"


@always
def a_club_with_members_has_an_organiser(rows, ledger):
    """One who can act, if any member can. A deletion that was cut off has yet to pass it on."""
    for club in rows.clubs.values():
        members = rows.present(club)
        able = [m for m in members if _is_able(m.player) or m.player_id in rows.departing]
        if not any(_is_able(member.player) for member in able):
            able = members
        assert not members or any(each.is_organiser for each in able), f"{club} has no organiser"


@always
def nobody_holds_two_places_or_two_seats(rows, ledger):
    places = Counter((m.club_id, ledger.person(m.player_id)) for m in rows.members.values())
    assert max(places.values()) == 1, "Someone has two places in a club"
    for game in rows.games_that_are("waiting", "playing"):
        seats = [
            seat
            for seat in rows.seats_at(game)
            if seat.player and seat.number not in game.seats_gone
            # One whose place has passed on is the new holder's, from the next deal.
            if not seat.member or ledger.person(seat.player_id) == seat.member.player_id
        ]
        people = {ledger.person(seat.player_id) for seat in seats}
        assert len(people) == len(seats), f"Someone has two seats at {game}"


@always
def a_merge_leaves_no_game_behind(rows, ledger):
    """Apart from those at which both sat."""
    if rows.departing:
        return
    for seat in rows.seats.values():
        if seat.player_id in ledger.merged_into:
            account = rows.players.get(ledger.person(seat.player_id))
            sat = [each.player for each in rows.seats_at(seat.game)]
            theirs = [each for each in sat if each and ledger.person(each.pk) == account.pk]
            is_lost = account and account.is_active and len(theirs) == 1
            assert not is_lost or seat.member, f"{seat.game} never reached {account}"


def _is_able(player):
    """A suspension ends by itself, so it does not count here."""
    return player.is_active and not player.is_banned


def _shown(season, rows, ledger):
    kept = rows.standings if season.status == "finished" else rows.entries
    lines = [each for each in kept.values() if each.season_id == season.pk]
    facts = season.status, [_facts_of(each) for each in lines]
    if season not in ledger.looked_at or ledger.looked_at[season][0] != facts:
        ledger.looked_at[season] = facts, view_season(season.club_id, season.number).standings
    ids = {player.public_id: player.pk for player in rows.players.values()}
    return [
        FinalLine(season.club_id, ids[line.player], Fraction(line.parts, PARTS), line.is_champion)
        for line in ledger.looked_at[season][1]
    ]


def _facts_of(line):
    member = line.member
    holder = member.player_id, _is_able(member.player), member.left_at, member.was_removed
    return line.pk, line.parts, holder


def _counted(season, rows, ledger):
    """Banned and deleted holders are hidden."""
    theirs = ledger.results_in(season, rows)
    return {owner: results for owner, results in theirs.items() if _is_able(rows.players[owner])}


def _require_earned(champions, theirs, rows):
    for champion in champions:
        results, name = theirs.get(champion, []), rows.players[champion]
        played = any(each.moved or each.planned for each in results)
        sat = [each for each in results if each.was_played_out]
        never_needed = sat and not any(each.was_covered for each in sat)
        assert played or never_needed, f"{name} is champion and never played"
    for owner, results in theirs.items():
        if any(each.moved for each in results) and owner not in champions:
            ahead = [total_of(theirs[champion]) > total_of(results) for champion in champions]
            assert ahead, f"There is no champion, though {rows.players[owner]} played"
            assert all(ahead), f"{rows.players[owner]} did as well as the champion"


def _named(points, rows):
    return {f"{rows.players[owner]}": str(total) for owner, total in sorted(points.items())}
