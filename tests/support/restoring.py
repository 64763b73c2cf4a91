"""What a restore must make of a game in play."""


def assert_dealt_afresh(player, before):
    """`before` is the game as this player saw it when the backup was made."""
    after = player.see(before)
    if before["rules"].get("at_once"):
        _assert_each_round_dealt_afresh(after, before)
    else:
        _assert_the_round_dealt_afresh(player, after, before)


def _assert_the_round_dealt_afresh(player, after, before):
    old, new, lifted = before["round"], after["round"], after["last_reveal"]
    assert (new["number"], new["bids"]) == (old["number"] + 1, [])
    assert new["commitment"] != old["commitment"] == lifted["commitment"]
    assert new["palifico"] == old["palifico"]
    assert sorted(lifted["cups"][before["you"]["seat"]]) == before["you"]["dice"]
    for field in ("player", "dice_count", "place", "away"):
        assert [seat[field] for seat in after["seats"]] == [seat[field] for seat in before["seats"]]
    told = [each["type"] for each in player.events(before)[before["last_seq"] :]]
    assert told == ["round_voided", "reveal", "round_started"]


def _assert_each_round_dealt_afresh(after, before):
    old, new = before["open_rounds"], after["open_rounds"]
    assert [each["bids"] for each in new] == [[]] * len(old)
    assert not {each["commitment"] for each in new} & {each["commitment"] for each in old}
    assert after["seats"] == before["seats"]
