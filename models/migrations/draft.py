"""Draft the next migration from the tables: python -m models.migrations.draft "Add a thing."."""

import sys
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine


def draft(message: str) -> None:
    folder = Path(__file__).parent
    number = len(list(folder.glob("versions/*.py"))) + 1
    with create_engine("sqlite://").begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(folder))
        command.upgrade(config, "head")
        command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    draft(sys.argv[1])
