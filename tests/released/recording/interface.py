"""Write down what a checkout offers to programs. It runs there, so that it imports that code."""

import sys
import tempfile
from pathlib import Path

import app
from settings import Settings
from tests.released.folders import write
from tests.released.interface import addresses, commands, environment, files, openapi


def record(folder):
    assert Path(app.__file__).parent == Path.cwd(), "This is another checkout's code."
    with tempfile.TemporaryDirectory() as scratch:
        built = app.create_app(Settings.from_environment(Path(scratch)))
        write(folder / "openapi.json", openapi.describe(built), depth=3)
        write(folder / "addresses.json", addresses.describe(built))
    write(folder / "commands.json", commands.describe())
    write(folder / "environment.json", environment.describe())
    write(folder / "files.json", files.describe(), depth=2)


if __name__ == "__main__":
    record(Path(sys.argv[1]))
