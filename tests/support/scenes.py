"""Every page in every state worth looking at, staged through the API of a running server."""

from dataclasses import dataclass, field

from tests.support.api import at, play_out, seat_everyone, start_game
from tests.support.at_once import deal_at_once, play_all, play_cups, play_round
from tests.support.clubs import (
    answer,
    claim,
    make_club,
    of,
    play_the_leg,
    season_of,
    seated_at,
    start_season,
    tables_of,
)
from tests.support.waiting import eventually

AWKWARD_NAMES = (
    "Iñaki",
    "Maximiliano de los Santos Wwwwwwwwwwwwww",
    "مريم عبد الله",
    "🎲🎲 Zoe",
    "Bo",
)
AWKWARD_TALK = ("W" * 120, "هل أنت متأكد؟ 😅", "<script>alert(1)</script> Z̸̢̛̤̈́ͦͧͨa̷l̶g̴o")


@dataclass
class Scene:
    name: str
    address: str
    signed_in: bool = True
    taps: tuple = ()
    shows: str = "h1"
    types: dict = field(default_factory=dict)


def bid_round_to(player, game, players, *, face=5, at_least=1):
    """The others raise by the least they can, until it is this player's turn."""
    me = players.index(player)
    while (seen := player.see(game))["round"]["turn"] != me:
        mover = players[seen["round"]["turn"]]
        least = mover.see(game)["you"]["legal"]["least"][str(face)]
        mover.move(game, f"{max(least, at_least)}x{face}")


def lose_a_die(player, game, players):
    """Bids that every die is an ace, and is doubted. Real dice allow that once in 6**n."""
    bid_round_to(player, game, players)
    after = player.move(game, f"{player.see(game)['you']['legal']['most']}x1")
    players[after["round"]["turn"]].move(game, "dudo")


def club_scenes(server, everyone):
    me, *others = everyone
    fresh = make_club(me, name="Primos")
    club = make_club(*everyone, name="La familia Pérez de los Santos, y los que se han ido sumando")
    me.ok("POST", of(club, "feeds"), server.chats.at("json"))
    start_season(me, club, legs=1, table_size=3)
    play_the_leg(club, everyone)
    eventually(lambda: season_of(me, club)["status"] == "finished")
    start_season(me, club, table_size=3)
    other = next(game for game in tables_of(me, club, 2) if game["you"] is None)
    play_out(other, seated_at(other, everyone))
    others[1].ok("POST", of(club, "tables"), {})
    me.ok("PUT", of(club, "sit-out"))
    me.ok("POST", "/notifications/hooks/", server.chats.at("ntfy"))
    for member in (me, others[0]):
        [phone] = server.guests(member.name)
        asked = claim(phone, club, member)
    answer(others[0], asked, "decline")
    claim(phone, club, others[0])
    claim(me, elsewhere := make_club(others[1], name="Vecinos"), others[1])
    cancelled = make_club(me, gone := server.guests("Eva")[0], others[1], name="Antes")
    start_season(me, cancelled, legs=3)
    for leg in (2, 3):
        play_the_leg(cancelled, [me, gone, others[1]])
        eventually(lambda leg=leg: len(season_of(me, cancelled)["tables"]) == leg)
    me.ok("POST", of(cancelled, "seasons", 1, "cancel"))
    gone.ok("DELETE", "/me/")
    pair = make_club(me, others[1], name="Dos")
    start_season(me, pair)
    others[1].ok("PUT", of(pair, "sit-out"))
    play_the_leg(pair, everyone)
    eventually(lambda: season_of(me, pair)["waiting"])
    deserted = start_game(me, traveller := server.guests("Dora")[0], others[0], name="Deserted")
    traveller.ok("PUT", "/me/holiday/", {"days": 7})
    offer = me.do(deserted, "seats/offer", seat=1)
    pages = {"": "", "-members": "members/", "-settings": "settings/", "-feeds": "feeds/"}
    pages |= {"-over": "seasons/1/", "-season": "seasons/2/", "-tables": "tables/"}
    pages |= {"-member": f"members/{others[1].id}/", "-report-name": "report-name/"}
    pages |= {"-rules": "rules/"}
    return [
        *(Scene(f"club{name}", f"/c/{club['id']}/{page}") for name, page in pages.items()),
        Scene("club-waiting", f"/c/{pair['id']}/"),
        Scene("club-claimed", f"/club/{elsewhere['invite']}"),
        Scene("club-claim-by-a-member", f"/c/{club['id']}/claim/"),
        Scene(
            "club-watched",
            f"/c/{club['id']}/seasons/1/?invite={club['watch_key']}",
            signed_in=False,
        ),
        Scene("club-cancelled", f"/c/{cancelled['id']}/seasons/1/"),
        Scene("profile-deleted", f"/players/{gone.id}/"),
        Scene("club-fresh", f"/c/{fresh['id']}/"),
        Scene("club-new-season", f"/c/{fresh['id']}/seasons/"),
        Scene("club-new", "/clubs/new/", signed_in=False),
        Scene("club-link", f"/club/{club['invite']}", signed_in=False),
        Scene("club-claim", f"/c/{club['id']}/claim/?invite={club['invite']}", signed_in=False),
        Scene("seat-offer", f"/seat/{offer['invite']}", signed_in=False),
        Scene("about-deserted", f"/t/{deserted['id']}/about/"),
        Scene("handovers", "/handovers/"),
        Scene("first-notices", "/notices/start/"),
        Scene("add-hook", "/notices/hooks/", taps=(".where summary",)),
    ]


def matchstick_scenes(everyone):
    me, three = everyone[0], everyone[:3]
    cups, quiet, tied = (
        deal_at_once(*each, name="This week") for each in (everyone, everyone, three)
    )
    for game in (cups, quiet):
        for number in (1, 2, 3, 8):
            play_round(game, everyone, number)
        for player in everyone[1:4]:
            play_cups(player, game)
    play_cups(me, quiet)
    play_all(tied, three)
    evening = start_game(*everyone, name="An evening", rules={"rounds": 6})
    play_round(evening, everyone, 1)
    bid_round_to(me, evening, everyone)
    another = next(each["number"] for each in me.see(quiet)["open_rounds"])
    return [
        Scene("cups", f"/t/{cups['id']}/"),
        Scene("cups-lifted", f"/t/{quiet['id']}/"),
        Scene("cups-score", f"/t/{quiet['id']}/"),
        Scene("cups-theirs", f"/t/{quiet['id']}/?round={another}"),
        Scene("cups-watched", f"/t/{cups['id']}/?invite={cups['invite']}", signed_in=False),
        Scene("cups-ended", f"/t/{tied['id']}/"),
        Scene("cups-podium", f"/t/{tied['id']}/"),
        Scene("matchsticks", f"/t/{evening['id']}/"),
    ]


def room_scenes(server, everyone):
    me, ten = everyone[0], [*everyone, *server.guests("Cleo", "Dani", "Eva", "Fede")]
    waiting = seat_everyone(*ten[:-1], max_players=10, name="An evening")
    live, lifted = (start_game(*ten, max_players=10, clock={"turn_seconds": 600}) for _ in "ab")
    bid_round_to(ten[1], live, ten, at_least=12)
    bid_round_to(me, live, ten, at_least=12)
    lose_a_die(me, lifted, ten)
    week = deal_at_once(*ten, max_players=10)
    play_round(week, ten, 1)
    over = play_out(start_game(*ten, max_players=10, rules={"dice": 1}), ten)
    shown = {"waiting": waiting, "live": live, "week": week, "over": over}
    return [
        Scene("ten", f"/t/{live['id']}/"),
        Scene("ten-all-bids", f"/t/{live['id']}/", taps=("#all-bids",)),
        Scene("ten-lifted", f"/t/{lifted['id']}/"),
        Scene("code", "/code/?code=BCD0F", signed_in=False),
        *(
            Scene(f"television-{name}", f"/tv/{game['invite']}", signed_in=False)
            for name, game in shown.items()
        ),
    ]


def pairing_scenes(server, me):
    rival, stranger = server.guests("Gala", "Hugo")
    for each in (me, rival):
        each.ok("PATCH", "/me/", {"challenges_from": "everyone"})
    # An earlier staging on this server may have left somebody waiting.
    stranger.do(stranger.seek("no_hurry"), "resign")
    games = {"seek": me.seek("no_hurry"), "challenging": me.challenge(rival)}
    games["challenged"] = rival.challenge(me, pace="all_at_once")
    return [
        *(Scene(name, f"/t/{game['id']}/") for name, game in games.items()),
        Scene("play", "/play/", signed_in=False),
        Scene("challenge", f"/players/{rival.id}/challenge/"),
        Scene("no-challenge", f"/players/{stranger.id}/challenge/"),
        Scene("rival", f"/players/{rival.id}/"),
        Scene("programs", "/leaderboard/?of=programs"),
    ]


def stage(server, language):
    me, *others = everyone = server.guests("Ana", *AWKWARD_NAMES)
    me.ok("PATCH", "/me/", {"language": language, "odds_hint": True, "time_zone": "America/Lima"})
    me.ok("POST", "/puzzles/1/answer/", {"move": "dudo"})
    three = everyone[:3]

    def table(name, game, *taps, route=""):
        return Scene(name, f"/t/{game['id']}/{route}", taps=taps)

    six = start_game(*everyone, name="La mesa larguísima de los domingos en casa de la abuela")
    lose_a_die(others[0], six, everyone)
    for speaker, text in zip(others, AWKWARD_TALK, strict=False):
        speaker.say(six, text)
    bid_round_to(me, six, everyone, at_least=8)

    palifico = start_game(*everyone, name="Palifico", preset="strict", rules={"dice": 3})
    lose_a_die(others[-1], palifico, everyone)
    bid_round_to(me, palifico, everyone)

    no_raise = start_game(*three, name="No way up")
    bid_round_to(others[1], no_raise, three)
    others[1].move(no_raise, "15x1")

    opening = start_game(*three, name="Opening")
    lose_a_die(me, opening, three)

    off_turn = start_game(*everyone[:4], name="Off turn")
    bid_round_to(others[0], off_turn, everyone[:4])

    planned = start_game(*everyone, name="Planned", pace="one_week", rules={"dice": 5})
    bid_round_to(others[0], planned, everyone)
    me.ok("PUT", at(planned, "plan"), {"round": 1, "style": "normal", "claim": 3})

    late = start_game(*everyone, name="Late", pace="daily", preset="liars_dice")
    for loser in (others[1], me, others[1], others[1]):
        lose_a_die(loser, late, everyone)
    bid_round_to(me, late, everyone)

    long_ago = start_game(*three, name="Long ago", preset="liars_dice")
    for loser in (others[0], others[1], me, others[0], others[1], others[0], others[1]):
        lose_a_die(loser, long_ago, three)

    [traveller] = server.guests("Cleo")
    paused = start_game(me, traveller, name="Paused")
    bid_round_to(me, paused, [me, traveller])
    traveller.ok("PUT", "/me/holiday/", {"days": 7})

    start_game(me, traveller, name="A bell, stopped", pace="daily")
    start_game(me, others[0], name="For keeps", clock={"on_timeout": "forfeit"})
    asking = start_game(*three, name="Asking", pace="daily")
    bid_round_to(others[0], asking, three)
    me.ok("PUT", at(asking, "plan"), {"round": 1, "raise_up_to": {"6": 3}})

    out = start_game(*three, name="Out")
    me.do(out, "resign")

    watched = start_game(*others, name="مائدة الأحد", visibility="public")
    bid_round_to(others[0], watched, others)

    first = play_out(start_game(*everyone, name="Sunday", rules={"dice": 1}), everyone)
    for player in everyone:
        second = player.do(first, "rematch")
    finished = play_out(second, everyone)
    offered = others[0].do(finished, "rematch")

    room = seat_everyone(me, *others[:3], name="Friday 🎲", visibility="public")
    me.do(room, "bots", level="normal")
    others[0].do(room, "chat", taunt="never_lie")

    return me, [
        *room_scenes(server, everyone),
        *club_scenes(server, everyone),
        *pairing_scenes(server, me),
        *matchstick_scenes(everyone),
        Scene("front", "/", signed_in=False),
        Scene("new", "/new/", signed_in=False, taps=("details summary",)),
        Scene("join", f"/join/{room['invite']}", signed_in=False),
        Scene("join-late", f"/join/{six['invite']}", signed_in=False),
        Scene("sign-in", "/account/sign-in/", signed_in=False),
        Scene("sign-in-email", "/account/sign-in/email/", signed_in=False),
        Scene("not-found", "/t/nosuchtable/", signed_in=False),
        Scene("offline", f"/offline/?language={language}", signed_in=False),
        Scene("watching", f"/t/{watched['id']}/", signed_in=False),
        Scene("rules", "/rules/", signed_in=False, taps=("details summary",)),
        Scene("lesson", "/first-round/?line=3", signed_in=False),
        Scene("lesson-reveal", "/first-round/?said=3x4,dudo&line=1", signed_in=False),
        Scene("lesson-aces", "/first-round/?said=3x4,dudo&line=3", signed_in=False),
        Scene("odds", "/odds/", signed_in=False),
        Scene("odds-impossible", "/odds/?dice=6&cup=234&quantity=5&face=6", signed_in=False),
        Scene("odds-error", "/odds/?dice=99&cup=7", signed_in=False),
        Scene("lobby", "/lobby/", signed_in=False),
        Scene("home", "/"),
        Scene("notices", "/notices/"),
        Scene("account", "/account/"),
        Scene("email", "/account/email/"),
        Scene(
            "mailed-code",
            "/account/sign-in/email/",
            signed_in=False,
            types={"[name=email]": "a@example.org"},
            taps=("main form button",),
            shows=".mailed-code",
        ),
        Scene("transfer", "/account/", taps=("form[action$='transfer/'] button",), shows="#code"),
        Scene("recovery", "/account/", taps=("form[action$='recovery/'] button",), shows="#code"),
        Scene("sign-out", "/account/sign-out/"),
        table("room", room),
        table("removing", room, ".chairs .asks summary"),
        Scene("replacing-code", "/account/", taps=(".asks summary",)),
        table("settings", room, route="settings/"),
        table("rematch", offered),
        table("missed", late),
        table("missed-many", long_ago),
        Scene("emblem", "/account/emblem/"),
        table("six", six),
        table("chosen", six, "#bid [name=move]"),
        table("call", six, ".dudo summary"),
        table("more", six, route="?more"),
        table("talk", six, "#talk > summary"),
        table("notes", six, "#talk > summary", "#notes summary"),
        table("about", six, route="about/"),
        table("palifico", palifico),
        table("no-raise", no_raise),
        table("lost-a-die", opening),
        table("opening", opening),
        table("off-turn", off_turn),
        table("plan", planned, route="plan/"),
        table("every-bid", planned, ".every-bid summary", route="plan/"),
        table("plan-to-open", opening, route="plan/"),
        table("planned", planned),
        table("plan-asks", asking),
        table("paused", paused),
        table("person", six, route=f"people/{others[0].id}/"),
        table("report-name", six, route="report-name/"),
        Scene("tokens", "/account/tokens/"),
        Scene("browsers", "/account/browsers/"),
        Scene("password", "/account/password/"),
        Scene("by-password", "/account/sign-in/password/"),
        Scene("blocks", "/blocks/"),
        Scene("delete", "/account/delete/"),
        Scene("holiday", "/holiday/"),
        Scene("notice-settings", "/notices/settings/"),
        table("out", out),
        table("just-finished", finished),
        table("finished", finished),
        table("coach", finished, route="coach/"),
        table("check", six, route="check/1/"),
        Scene("profile", f"/players/{me.id}/"),
        Scene("puzzle", "/puzzle/"),
        Scene("puzzle-answered", "/puzzle/1/"),
        Scene("puzzles", "/puzzles/"),
        Scene("ladder", "/bots/", signed_in=False),
        Scene("leaderboard", "/leaderboard/", signed_in=False),
        table("replay", six, route="replay/"),
    ]
