"""The thread that has `serve` take a backup each day."""

import threading
import time

from flask import Flask

from services.storage import daily_backups, files

# A sleep stands still while the computer sleeps, so look at the date often.
LOOK_SECONDS = 30
LONGEST_RETRY_SECONDS = 3600


def start(app: Flask) -> None:
    """Call it in each web worker, after the fork. PostgreSQL's backups are its operator's."""
    with app.app_context():
        if files.live_file():
            threading.Thread(target=_keep_up, args=[app], name="backups", daemon=True).start()


def _keep_up(app: Flask) -> None:
    pause = LOOK_SECONDS
    while True:
        try:
            with app.app_context():
                daily_backups.take_if_due()
            pause = LOOK_SECONDS
        except Exception:
            app.logger.exception("The daily backup failed, and will be tried again.")
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)  # each try may copy all the books
        time.sleep(pause)
