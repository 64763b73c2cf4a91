"""Overwrite only the other players' cups, and nothing that anyone else is shown may change."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.contrib import admin
from django.db import transaction
from django.template import Context
from django.urls import get_resolver, reverse

from games.accounts.models import Player
from games.actions import table
from games.bots.levels import LEVELS
from games.delivery.channels.email import mail_sender
from games.delivery.channels.hook import hook_sender
from games.delivery.channels.push import push_sender
from games.models import Event, OpenRound, Season
from games.models.deal import Deal
from games.notifications.models import Delivery, Destination
from games.projections.notices import notice_by_id
from games.web import fragments
from games.web.presenters.stamps import Stamp, wording_in_use
from tests.support.api import Api
from tests.support.at_once import play_cups, play_round
from tests.support.clubs import make_club, of
from tests.support.dice import load_cups, stored_deal
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.schema import published
from tests.support.smtp import add_address
from tests.support.staff import signed_in

# A page that has seen only the first deal.
EARLY_STAMP = replace(Stamp.parse("table-5"), wording=wording_in_use())
BEHIND = {"HX-Request": "true", "Dudo-Stamp": str(EARLY_STAMP)}
OTHER_VIEWERS = (("beto", 1), ("eva", 3), ("spectator", None))
RANDOM_PARTS = re.compile(r'(name="(?:csrfmiddlewaretoken|nonce)" value=")\w+')


@pytest.fixture
def eva(db):
    return Api.guest("Eva")


@pytest.fixture
def midgame(settings, wait, smtp, ana, beto, cleo, eva):
    """A club's public game with a reveal behind it, Eva out, a bid standing and Ana to move."""
    settings.RATE_LIMITS = False
    for player in (ana, beto):
        add_address(player, f"{player.name}@example.org".lower(), smtp, deliver=send_what_is_due)
    game = ana.ok("POST", of(make_club(ana, beto), "tables"), {"visibility": "public"})
    for player in (beto, cleo, eva):
        player.join(game)
    game = ana.do(game, "start")
    Season.objects.create(
        club_id=game["club"], number=1, legs=1, table_size=2, terms={}, is_due=False
    )
    eva.do(game, "resign")
    for player, bid in ((ana, "2x3"), (beto, "3x3"), (cleo, "4x3")):
        player.move(game, bid)
    cleo.say(game, "Trust me")
    return game


def in_other_worlds(game, look, *, keep=None):
    """What `look` sees with the real cups, and on reloads with all but `keep` overwritten."""
    seen = [look()]
    for face in "16":
        cups = [face * len(cup) for cup in stored_deal(game).cups]
        load_cups(game, *(None if seat == keep else cup for seat, cup in enumerate(cups)))
        seen.append(look())
    return seen


def shown(response):
    if response.streaming:
        return response.status_code, dict(response.headers)
    body = RANDOM_PARTS.sub(r"\1", response.content.decode())
    return response.status_code, dict(response.headers), body


def page_addresses(game):
    """Every page of the players' site, so that a new one is covered without being listed."""
    values = {"game_id": game["id"], "invite": game["invite"], "number": 1, "token": "x"}
    values["player_id"] = game["seats"][2]["player"]
    values["club_id"] = game["club"]
    values |= {"first": 1, "last": 99, "code": "BCDFG"}
    for urls in ("web", "web.accounts", "web.notices", "web.clubs"):
        for route in get_resolver(f"games.{urls}.urls").url_patterns:
            if route.name:
                yield reverse(
                    route.name, kwargs={key: values[key] for key in route.pattern.converters}
                )


def everything_shown_to(player, visitor, game):
    # A first look marks things as seen, which later looks would show.
    visitor.open_table(game).open("/notices/")
    seen = {}
    for address in [*page_addresses(game), f"/t/{game['id']}/?more"]:
        seen[address] = shown(visitor.client.get(address))
        seen[address, "fragment"] = shown(visitor.client.get(address, headers=BEHIND))
    for path, operations in published()["paths"].items():
        if "get" in operations:
            route = path.removeprefix("/api/v1").format(
                id=game["club" if "/clubs/" in path else "id"],
                player=player.id,
                invite=game["invite"],
                number=1,
                code="BCDFG",
            )
            seen[path] = shown(player.request("GET", route))
    for move in ({"type": "pika"}, {"type": "bid", "quantity": 1, "face": 2}):
        body = {"version": player.see(game)["version"], **move}
        seen[str(move)] = shown(player.request("POST", f"/games/{game['id']}/moves/", body))
    return seen


def assert_all_the_same(seen, game):
    for other in seen[1:]:
        assert other == seen[0]
    assert stored_deal(game).salt not in repr(seen)


@pytest.mark.parametrize(
    ("who", "seat"),
    [
        ("ana", 0),
        *(pytest.param(*each, marks=pytest.mark.thorough) for each in OTHER_VIEWERS),
    ],
    ids=["in turn", "off turn", "out", "watching"],
)
@pytest.mark.once
def test_no_page_fragment_or_answer_depends_on_another_cup(request, midgame, who, seat):
    player = Api.guest("Fede") if seat is None else request.getfixturevalue(who)
    player.ok("PATCH", "/me/", {"odds_hint": True})
    visitor = Visitor.signed_in_as(player)
    seen = in_other_worlds(
        midgame, lambda: everything_shown_to(player, visitor, midgame), keep=seat
    )
    assert "four threes" in seen[0][f"/t/{midgame['id']}/"][2]
    assert_all_the_same(seen, midgame)


@pytest.mark.once
@pytest.mark.thorough
def test_the_comparison_does_notice_a_players_own_cup(midgame, ana):
    visitor = Visitor.signed_in_as(ana)
    seen = in_other_worlds(midgame, lambda: everything_shown_to(ana, visitor, midgame))
    page = f"/t/{midgame['id']}/"
    for place in (page, (page, "fragment"), "/api/v1/games/{id}/"):
        assert seen[-1][place] != seen[-2][place]


@pytest.mark.once
@pytest.mark.parametrize("hints", [True, False])
def test_what_is_kept_for_all_viewers_depends_on_no_cup_not_even_their_own(
    monkeypatch, midgame, ana, beto, hints
):
    drawn, visitors = [], [Visitor.signed_in_as(each) for each in (ana, beto)]
    monkeypatch.setattr(
        fragments, "Context", lambda facts, **more: drawn.append(facts) or Context(facts, **more)
    )
    for player in (ana, beto):
        player.ok("PATCH", "/me/", {"odds_hint": hints})
    beto.ok("PUT", f"/games/{midgame['id']}/plan/", {"round": 2, "style": "bold"})

    def newly_drawn():
        drawn.clear()
        for visitor in visitors:
            visitor.open_table(midgame).open(f"/t/{midgame['id']}/?more")
            visitor.client.get(f"/t/{midgame['id']}/", headers=BEHIND)
        return list(drawn)

    assert newly_drawn()
    assert in_other_worlds(midgame, newly_drawn)[1:] == [[], []]


def test_no_page_for_a_visitor_with_no_name_depends_on_any_cup(midgame, client):
    def look():
        return [shown(client.get(address)) for address in page_addresses(midgame)]

    assert_all_the_same(in_other_worlds(midgame, look), midgame)


def test_no_mail_push_or_hook_depends_on_any_cup(midgame, wait):
    wait(hours=20)

    def look():
        said = []
        for owed in Delivery.objects.exclude(notification=None).order_by("pk"):
            notices = [notice_by_id(owed.notification_id)]
            mail = mail_sender.compose(owed.player, "to@example.org", notices)
            posted = hook_sender.compose(Destination(service="json"), notices)
            said.append((mail.subject, vars(mail), push_sender.compose(owed, notices), posted))
        return said

    seen = in_other_worlds(midgame, look)
    assert seen[0][-1][0] == "Your time is nearly up at Ana's table"
    assert_all_the_same(seen, midgame)


def test_no_admin_page_depends_on_any_cup_even_for_the_owner(midgame, beto):
    client = signed_in(Player.objects.create_superuser("owner"))
    beto.do(midgame, "reports", player=midgame["seats"][2]["player"], about="player", reason="Rude")
    addresses = ["/admin/"]
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        addresses += [listing, f"{listing}?q=6", f"{listing}?q={stored_deal(midgame).salt[:8]}"]
        for pk in model.objects.values_list("pk", flat=True)[:20]:
            addresses += [f"{listing}{pk}/change/", f"{listing}{pk}/history/"]
    seen = in_other_worlds(midgame, lambda: [shown(client.get(each)) for each in addresses])
    assert {page[0] for page in seen[0]} == {200}
    assert_all_the_same(seen, midgame)


def seeded_reply(game, wait, monkeypatch, seed, **span):
    """The next move that the clock makes, which is then undone."""
    with transaction.atomic():
        monkeypatch.setattr(table, "chance", Random(seed))
        before = Event.objects.latest("seq").seq
        wait(**span)
        made = Event.objects.get(game=game["id"], seq=before + 1).details
        transaction.set_rollback(True)
    return [made.get(key) for key in ("quantity", "face", "call")]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bots_choice_depends_on_no_other_cup(wait, ana, monkeypatch, level):
    game = ana.do(ana.do(ana.create(), "bots", level=level), "start")
    ana.move(game, "3x6")

    def look():
        return [seeded_reply(game, wait, monkeypatch, seed, seconds=0) for seed in range(5)]

    assert_all_the_same(in_other_worlds(game, look, keep=1), game)
    own_cup_changed = in_other_worlds(game, look)
    assert own_cup_changed[-1] != own_cup_changed[-2]


def test_the_stand_ins_choice_depends_on_no_other_cup(midgame, wait, monkeypatch):
    def look():
        return [seeded_reply(midgame, wait, monkeypatch, seed, days=1) for seed in range(5)]

    assert_all_the_same(in_other_worlds(midgame, look, keep=0), midgame)


def test_no_cache_may_keep_a_page_or_an_answer(midgame, ana):
    page = Visitor.signed_in_as(ana).open_table(midgame).response
    for response in (page, ana.request("GET", f"/games/{midgame['id']}/")):
        assert response["Cache-Control"] == "private, no-store"


@pytest.mark.once
@pytest.mark.thorough
def test_notes_reach_nobody_else(midgame, ana, beto, moderator):
    beto.ok("PUT", f"/games/{midgame['id']}/notes/", {"notes": "I hold three sixes"})
    assert "three sixes" in Visitor.signed_in_as(beto).open_table(midgame).text("textarea")
    others = everything_shown_to(ana, Visitor.signed_in_as(ana), midgame)
    staff = moderator.get(f"/admin/games/game/{midgame['id']}/change/").text
    assert "I hold three sixes" not in repr([others, staff])


@pytest.mark.once
def test_a_plan_is_invisible_to_everyone_else_even_as_it_waits_to_play(
    midgame, ana, beto, moderator
):
    def others_view(plan):
        with transaction.atomic():
            if plan:
                beto.ok("PUT", f"/games/{midgame['id']}/plan/", plan)
            ana.move(midgame, "5x3")
            assert (OpenRound.objects.get().plan_at is not None) == bool(plan)
            staff = shown(moderator.get(f"/admin/games/game/{midgame['id']}/change/"))
            seen = everything_shown_to(ana, visitor, midgame), staff
            transaction.set_rollback(True)
        return seen

    visitor = Visitor.signed_in_as(ana)
    # The server's push key is made when first asked for, and must outlast the rollbacks.
    ana.get("/notifications/settings/")
    assert others_view({"round": 2, "otherwise": "dudo"}) == others_view(None)


@pytest.mark.once
def test_lifting_one_rounds_cups_shows_nothing_of_another_round(
    settings, wait, ana, beto, cleo, mod
):
    settings.RATE_LIMITS = False
    players, club = [ana, beto, cleo], make_club(ana, beto)
    game = ana.ok("POST", of(club, "tables"), {"pace": "all_at_once", "rules": {"rounds": 6}})
    for player in (beto, cleo):
        player.join(game)
    game = ana.do(game, "start")
    play_round(game, players, 1)
    play_cups(cleo, game)
    hidden = Deal.objects.filter(round__gt=1)
    visitor, watcher = Visitor.signed_in_as(ana), Visitor()
    rounds = [f"/t/{game['id']}/?invite={game['invite']}&round={n}" for n in range(7)]
    rounds += [f"/t/{game['id']}/{page}/2/?invite={game['invite']}" for page in ("replay", "check")]

    def look():
        pages = [shown(each.client.get(at)) for each in (visitor, watcher) for at in rounds]
        staff = shown(mod.client.get(f"/admin/games/game/{game['id']}/change/"))
        return everything_shown_to(ana, visitor, game), pages, staff

    look()
    seen = [look()]
    for face in (1, 6):
        for deal in hidden:
            deal.cups[1:] = [[face] * 3] * 2
            deal.save()
        seen.append(look())
    assert seen[0] == seen[1] == seen[2]
    assert "Open rounds" in seen[0][2][2]
    assert not [deal for deal in hidden if deal.salt in repr(seen)]
