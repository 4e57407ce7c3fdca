"""Daily backups of a SQLite database, kept for the last seven days on which the server ran."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ledger import clock
from services.storage import backups, files

KEPT = 7
NAMES = "daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"


def take_if_due() -> None:
    """Take today's backup, unless there is one or another process is taking it."""
    live = files.existing_live_file()
    if live is None:
        return
    todays = live.parent / files.SAFETY_FOLDER / f"daily-{clock.now().astimezone().date()}.db"
    with suppress(Timeout), FileLock(f"{live}.backup.lock", mode=0o600, blocking=False):
        if not backups.is_backup(todays):
            todays.parent.mkdir(mode=0o700, exist_ok=True)
            backups.back_up(todays, only_if_sound=True)
            _erase_oldest(todays)


def taken(folder: Path) -> list[Path]:
    """The daily backups, oldest first. A file that only has such a name is left out."""
    found = []
    for path in sorted(folder.glob(NAMES)):
        with suppress(OSError):  # another user's, or just erased
            if not path.is_symlink() and backups.is_backup(path):
                found.append(path)
    return found


def _erase_oldest(todays: Path) -> None:
    """Erase all but the newest `KEPT` daily backups.

    They go by count and not by age, so a clock that leaps ahead costs only the oldest. Those dated
    after today are neither counted nor erased, since today's date may be the wrong one.
    """
    until_today = [path for path in taken(todays.parent) if path.name <= todays.name]
    for path in until_today[:-KEPT]:
        path.unlink(missing_ok=True)
