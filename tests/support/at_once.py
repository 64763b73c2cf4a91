"""Playing a table that is dealt all at once, through the API."""

from tests.support.api import quick_move, spoken, start_game


def deal_at_once(*players, rounds=15, **settings):
    rules = {"rounds": rounds, **settings.pop("rules", {})}
    return start_game(*players, pace="all_at_once", rules=rules, **settings)


def cups_of(player, game):
    """The open rounds in which it is this player's turn."""
    return [each for each in player.see(game)["open_rounds"] if each["you"]["legal"]]


def round_of(player, game, number):
    return next(each for each in player.see(game)["open_rounds"] if each["number"] == number)


def move_in(cup, move=None):
    """The body of a move in this round. By default it doubts any bid."""
    return {"round": cup["number"], "version": cup["version"], **spoken(move or quick_move(cup))}


def play_cups(player, game):
    for cup in (cups := cups_of(player, game)):
        player.do(game, "moves", **move_in(cup))
    return len(cups)


def play_round(game, players, number):
    """Has one round opened and doubted, and returns its reveal."""
    for _ in range(2):
        mover = players[round_of(players[0], game, number)["turn"]]
        seen = mover.do(game, "moves", **move_in(round_of(mover, game, number)))
    return seen["last_reveal"]


def play_all(game, players):
    while sum(play_cups(player, game) for player in players):
        pass
    return players[0].see(game)
