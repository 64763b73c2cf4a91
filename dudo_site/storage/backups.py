"""A backup is a zip of the database and the secret key, which is all that a server keeps."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from dudo_site import startup
from dudo_site.environment import DATABASE_FILE, KEY_FILE
from dudo_site.storage import lock, redealing, snapshots
from games.actions.upkeep.restoring import Redealt

_STAMP = "%Y%m%d-%H%M%S"


def back_up(target: Path) -> Path:
    database = _database_file()
    # Backups of an empty file would push the good ones out when --keep deletes the oldest.
    if database.exists() and database.stat().st_size == 0:
        raise CommandError(f"{database} is empty, so there is nothing to back up.")
    if target.is_dir():
        target /= f"dudo-{_now()}.zip"
    if target.exists():
        raise CommandError(f"{target} exists already. Name a new file, or a folder.")
    try:
        # The zip is moved into place once complete, so a partial backup never has the final name.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            snapshot, draft = Path(folder, DATABASE_FILE), Path(folder, "draft.zip")
            snapshots.take(database, snapshot)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(snapshot, DATABASE_FILE)
                archive.writestr(KEY_FILE, settings.SECRET_KEY)
            _put_in_place(draft, target)
    except OSError as error:
        raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
    return target


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot use {folder} as a folder: {error.strerror}.") from None


def keep_only(count: int, *, made: Path) -> None:
    """Keeps the backup just made and the newest of the others beside it, `count` in all.

    The new one is not judged by its date, which is the oldest if the clock has been set back.
    """
    others = [each for each in made.parent.iterdir() if each != made and _is_a_dated_backup(each)]
    for old in sorted(others, reverse=True)[count - 1 :]:
        try:
            old.unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot delete {old}: {error.strerror}.") from None


def restore(backup: Path) -> tuple[Redealt, Path | None]:
    """Returns what was dealt afresh, and the folder that now holds the replaced data, if any."""
    database = _database_file()
    try:
        with lock.server_stopped(), tempfile.TemporaryDirectory(dir=database.parent) as folder:
            draft = Path(folder, DATABASE_FILE)
            _unpack(backup, Path(folder))
            _check(backup, draft)
            # Deal before moving the file in, so an interrupted restore leaves no old dice in play.
            with _working_on(draft):
                redealt = redealing.migrate_and_deal_afresh()
            kept = _set_aside(database)
            _put_in_place(Path(folder, KEY_FILE), settings.DATA_DIR / KEY_FILE)
            _put_in_place(draft, database)
    except OSError as error:
        raise CommandError(f"Cannot restore {backup}: {error.strerror}.") from None
    return redealt, kept


def _is_a_dated_backup(file: Path) -> bool:
    """Whether `back_up` could have given it this name. Any other file is the operator's."""
    pattern = f"dudo-{_STAMP}.zip"
    try:
        dated = datetime.strptime(file.name, pattern).replace(tzinfo=UTC)
    except ValueError:
        return False
    return dated.strftime(pattern) == file.name and file.is_file()


@contextmanager
def _working_on(draft: Path) -> Iterator[None]:
    """Points the default connection, which every action writes through, at another file."""
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = draft
    try:
        yield
        # Only the one file is moved, so nothing may be left in its log. Unlike the checkpoint
        # that closing makes, this one raises if the disk is full.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


def _database_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(
            "DATABASE_URL is PostgreSQL, so use pg_dump, or pg_restore and then `deal_afresh`."
        )
    return Path(connection.settings_dict["NAME"])


def _unpack(backup: Path, folder: Path) -> None:
    if backup.is_dir() or backup.suffix == Path(DATABASE_FILE).suffix:
        return _copy_unpacked(backup, folder)
    try:
        with zipfile.ZipFile(backup) as archive:
            # A backup that someone has unzipped and zipped again has its files inside a folder.
            members = {PurePosixPath(each).name: each for each in archive.namelist()}
            for name in (DATABASE_FILE, KEY_FILE):
                with archive.open(members[name]) as packed, (folder / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except KeyError as name:
        raise CommandError(
            f"{backup} has no {name}, so it is not a file made by `backup`."
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise CommandError(f"{backup} is damaged, or is not a file made by `backup`.") from None
    return None


def _copy_unpacked(backup: Path, folder: Path) -> None:
    """Takes the folder, or the database in it, that a browser or a file manager made of a zip."""
    found = [backup]
    if backup.is_dir():
        found = list(backup.glob(DATABASE_FILE)) or list(backup.glob(f"*/{DATABASE_FILE}"))
    if len(found) != 1:
        raise CommandError(
            f"{backup} is a folder. Name one backup: its zip, or its unpacked folder."
        )
    [database] = found
    if database.exists() and not (key := database.with_name(KEY_FILE)).is_file():
        raise CommandError(f"{database} has no {KEY_FILE} beside it. A backup holds both.")
    snapshots.take(database, folder / DATABASE_FILE)
    shutil.copyfile(key, folder / KEY_FILE)


def _check(backup: Path, database: Path) -> None:
    try:
        with snapshots.opened(database) as copy, copy.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            is_whole = cursor.fetchall() == [("ok",)]
            executor = MigrationExecutor(copy)
    except DatabaseError:
        is_whole = False
    if not is_whole or not any(app == "games" for app, _ in executor.loader.applied_migrations):
        raise CommandError(f"The database in {backup} is damaged, or is not Dudo's.")
    startup.refuse_newer_data(executor)


def _set_aside(database: Path) -> Path | None:
    connection.close()
    # A killed server's log would ruin the new database, so it is moved even if its own is gone.
    files = [database.with_name(database.name + suffix) for suffix in ("-shm", "-wal", "")]
    if not (found := [file for file in files if file.exists()]):
        return None
    kept = Path(tempfile.mkdtemp(prefix=f"replaced-{_now()}-", dir=settings.DATA_DIR))
    if (key := settings.DATA_DIR / KEY_FILE).exists():
        shutil.copy(key, kept)
    for file in found:
        shutil.move(file, kept)
    return kept


def _put_in_place(draft: Path, target: Path) -> None:
    draft.chmod(0o600)
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    shutil.move(draft, target)


def _now() -> str:
    return timezone.now().strftime(_STAMP)
