"""Finding and running the programs that read the files in deploy/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ROOT, clean_environment

DEPLOY = ROOT / "deploy"


def require(name, remedy):
    places = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(Path(sys.executable).parent)])
    found = shutil.which(name, path=places)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing: {remedy}")
    return found


def run(*command, status=0, **env):
    """All that the command prints, once it has ended with this status."""
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=clean_environment(**env),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == status, done.stdout
    return done.stdout
