"""Running a release's own code, from its checkout, without writing there."""

import os
import subprocess
import sys

from tests.support.server import FIFTYTWO, ROOT, Server, clean_environment


class Checkout:
    def __init__(self, path, scratch):
        self.path = path
        self.env = {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
        self._only_our_tests = scratch / "ours"
        self._only_our_tests.mkdir()
        (self._only_our_tests / "tests").symlink_to(ROOT / "tests")

    def run(self, *command, **env):
        environment = clean_environment(**self.env, **env)
        return subprocess.check_output(command, cwd=self.path, env=environment, text=True).strip()

    def fiftytwo(self, *arguments, **env):
        return self.run(*FIFTYTWO, *arguments, **env)

    def run_ours(self, module, *arguments):
        """A module of these tests, which there imports the release's packages."""
        # The release has a module of the same name, so its folder must come second.
        search = os.pathsep.join(map(str, (self._only_our_tests, self.path)))
        self.run(sys.executable, "-P", "-m", module, *arguments, PYTHONPATH=search)

    def server(self, data_dir, *, jobs=False):
        return Server(data_dir, jobs=jobs, env=self.env, cwd=self.path)

    def name(self):
        """Its version and its commit, since a version's number may be kept over several."""
        if self.run("git", "status", "--porcelain", "--untracked-files=no"):
            sys.exit(f"{self.path} has changes that are not committed.")
        version = self.fiftytwo("--version").split()[-1]
        return f"{version}-{self.run('git', 'rev-parse', '--short=7', 'HEAD')}"
