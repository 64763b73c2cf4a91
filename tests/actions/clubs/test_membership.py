"""Joining, organising and leaving, and clubs as a part of everything else."""

import pytest

from games.actions.clubs import membership
from games.actions.upkeep import housekeeping
from games.models import Club
from games.moderation.models import Report
from tests.support.api import Api, at, play_out
from tests.support.clubs import join, make_club, of, season_of, start_season
from tests.support.staff import row_of


def organisers(member, club):
    return [each["name"] for each in member.get(of(club))["members"] if each["organiser"]]


def test_a_club_is_seen_by_its_members_and_by_whoever_holds_its_link(club, beto):
    dora = Api.guest("Dora")
    assert [each["id"] for each in beto.get("/clubs/")["results"]] == [club["id"]]
    assert dora.refused("GET", of(club)) == "404 not_found"
    assert dora.refused("POST", of(club, "join"), {"invite": "wrong"}) == "404 not_found"
    assert dora.get(f"{of(club)}?invite={club['invite']}")["you"] is None
    pasted = {"invite": f" https://dudo.example.org/club/{club['invite'].upper()}."}
    joined = dora.ok("POST", of(club, "join"), pasted)
    assert join(dora, club) == joined
    assert [each["name"] for each in joined["members"]] == ["Ana", "Beto", "Cleo", "Dora"]


def test_a_repeat_with_the_same_key_makes_one_club(ana):
    made = [
        ana.ok("POST", "/clubs/", {"name": "A"}, headers={"Idempotency-Key": "k"}) for _ in "12"
    ]
    assert made[0] == made[1]


def test_the_limits_are_named(club, ana, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 3)
    monkeypatch.setattr(membership, "MOST_CLUBS", 1)
    late = Api.guest("Dora")
    assert late.refused("POST", of(club, "join"), {"invite": club["invite"]}) == "409 table_full"
    assert ana.refused("POST", "/clubs/", {"name": "Another"}) == "403 forbidden"


def test_someone_who_is_removed_needs_a_new_link(club, ana, beto):
    ana.ok("DELETE", of(club, "members", beto.id))
    assert beto.notices() == ["left_out"]
    assert beto.refused("POST", of(club, "join"), {"invite": club["invite"]}) == "403 forbidden"
    renewed = ana.ok("POST", of(club, "invite"))
    assert beto.refused("POST", of(club, "join"), {"invite": club["invite"]}) == "404 not_found"
    assert join(beto, renewed)["you"]["name"] == "Beto"


@pytest.mark.parametrize("how", ["leaves", "is deleted", "is banned"])
def test_a_club_is_never_left_without_an_organiser(club, ana, beto, mod, how):
    stepping_down = ("PATCH", of(club, "members", ana.id), {"organiser": False})
    assert ana.refused(*stepping_down) == "409 wrong_status"
    if how == "is banned":
        mod.sanction(ana, "ban")
    else:
        ana.ok(*(("POST", of(club, "leave")) if how == "leaves" else ("DELETE", "/me/")))
    assert (organisers(beto, club)[-1], beto.notices()) == ("Beto", ["organising"])
    assert beto.get(of(club))["name"] == "Los Pérez"


def test_when_the_last_member_leaves_the_link_dies(ana, beto):
    club = make_club(ana)
    for _ in range(2):
        ana.ok("POST", of(club, "leave"))
    assert beto.refused("GET", f"/club-invites/{club['invite']}/") == "404 not_found"


def test_a_casual_table_and_its_rematch_are_open_to_members_alone(club, ana, beto, cleo):
    game = beto.ok("POST", of(club, "tables"), {"rules": {"dice": 1}})
    assert [each["id"] for each in ana.get(of(club, "tables"))["results"]] == [game["id"]]
    assert Api.guest("Dora").refused("GET", at(game)) == "404 not_found"
    cleo.do(game, "join")
    play_out(beto.do(game, "start"), [beto, cleo])
    again = cleo.do(game, "rematch")
    assert (ana.see(again)["club"], ana.see(again)["you"]) == (club["id"], None)
    ana.ok("POST", of(club, "leave"))
    assert ana.refused("GET", at(again)) == "404 not_found"


def test_a_merge_brings_a_place_and_the_right_to_organise(club, ana, beto):
    own, dora = make_club(ana, name="Her own"), Api.guest("Dora")
    beto.ok("POST", "/me/merge/", {"token": ana.token})
    assert [each["id"] for each in beto.get("/clubs/")["results"]] == [club["id"], own["id"]]
    assert [each["name"] for each in join(dora, club)["members"]] == ["Beto", "Cleo", "Dora"]
    assert organisers(beto, club) == organisers(beto, own) == ["Beto"]


def test_the_download_has_my_clubs_and_housekeeping_spares_a_member(club, beto, wait):
    wait(days=40)
    housekeeping.clean_up()
    assert [each["club__name"] for each in beto.get("/me/data/")["clubs"]] == ["Los Pérez"]


def test_its_link_lets_a_newcomer_into_a_server_that_takes_only_the_invited(club, settings):
    asked = {"name": "Dora", "invite": club["invite"]}
    settings.SIGNUPS = "invite"
    assert Api().ok("POST", "/guests/", asked)
    settings.SIGNUPS = "closed"
    assert Api().refused("POST", "/guests/", asked) == "403 forbidden"


def test_only_an_organisers_block_keeps_someone_out(club, ana, beto):
    dora, eva = Api.guest("Dora"), Api.guest("Eva")
    ana.ok("PUT", f"/me/blocks/{dora.id}/")
    beto.ok("PUT", f"/me/blocks/{eva.id}/")
    assert dora.refused("POST", of(club, "join"), {"invite": club["invite"]}) == "403 forbidden"
    assert join(eva, club)["you"]


def test_a_clubs_name_can_be_reported_and_reset(club, ana, beto, mod):
    beto.ok("POST", of(club, "reports"), {"player": ana.id, "about": "name", "reason": "Rude"})
    report = Report.objects.get().pk
    assert "Los Pérez" in mod.read(f"/admin/moderation/report/{report}/change/")
    assert mod.do("report", report, "resolve", verdict="reset_name", which="club_name") == ""
    assert (beto.get(of(club))["name"], ana.get("/me/")["name"]) == ("Club", "Ana")
    assert ana.refused("PATCH", of(club), {"name": "los perez"}) == "400 invalid"


def test_a_moderator_can_act_on_a_club(club, ana, beto, cleo, mod):
    start_season(ana, club)
    assert mod.do("club", club["id"], "appoint", player=row_of(beto).pk) == ""
    assert mod.do("club", club["id"], "remove", player=row_of(ana).pk) == ""
    assert organisers(cleo, club) == ["Beto"]
    assert len(season_of(cleo, club)["standings"]) == 2
    assert "removed you from Los Pérez: Because" in str(ana.get("/notifications/"))


def test_only_an_organiser_sees_who_cannot_be_reached(club, ana, beto, chats):
    beto.ok("POST", "/notifications/hooks/", chats.at("ntfy"))

    def reachable(viewer):
        return [each["reachable"] for each in viewer.get(of(club))["members"]]

    assert (reachable(ana), reachable(beto)) == ([False, True, False], [None] * 3)
    beto.ok("PATCH", "/notifications/settings/", {"hook": ["results"]})
    assert not any(reachable(ana))


def test_the_role_and_the_feeds_fall_to_someone_who_was_here_lately(club, ana, cleo, chats, wait):
    ana.ok("POST", of(club, "feeds"), chats.at("ntfy"))
    wait(days=30)
    cleo.get("/me/")
    ana.ok("DELETE", "/me/")
    assert organisers(cleo, club) == ["Cleo"]
    start_season(cleo, club)
    wait(minutes=1)
    assert "Dealt:" in chats.said


def test_a_club_that_has_closed_does_not_keep_a_deleted_founders_words(ana):
    club = make_club(ana)
    ana.ok("DELETE", "/me/")
    assert Club.objects.get(pk=club["id"]).name == ""
