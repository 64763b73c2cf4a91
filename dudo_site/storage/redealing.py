"""Making restored data fit to serve, on either database, and telling the operator what is lost."""

from django.core.management import CommandError, call_command
from django.db import connection, transaction

from dudo_site import startup
from games.actions.upkeep import restoring
from games.models import Game

UNDONE = (
    "Everything since the backup has been undone, and moves made since the backup are gone.\n"
    "Deletions have been undone: deleted accounts, removed addresses and hidden messages are "
    "back.\n"
    "Revoked tokens work again, as do signed-out browsers and old passwords, codes and invite "
    "links.\n"
    "Bans, blocks and unsubscribes made since then are gone too. Tell your players and "
    "moderators, so that they can do these again."
)


def migrate_and_deal_afresh() -> restoring.Redealt:
    """No server starts on this database from the first write here until the last is committed."""
    startup.require_usable_data()
    if Game._meta.db_table not in connection.introspection.table_names():
        raise CommandError("This database holds no Dudo data. Restore the backup into it first.")
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {startup.UNFINISHED_REDEAL} (id integer)")
    call_command("migrate", interactive=False, verbosity=0)
    with transaction.atomic(), connection.cursor() as cursor:
        redealt = restoring.deal_afresh()
        cursor.execute(f"DROP TABLE {startup.UNFINISHED_REDEAL}")
    return redealt


def report(redealt: restoring.Redealt) -> str:
    told = " Each of those tables says so." if redealt.games else ""
    damaged = (
        f"Game {game_id} is damaged and keeps its old dice. Have a moderator cancel it."
        for game_id in redealt.damaged
    )
    return "\n".join([f"Games dealt afresh: {redealt.games}.{told}", *damaged, UNDONE])
