"""Version 1.0.0, in the environment that scripts/first-release makes: its command and its hub."""

import subprocess

from tests.support.processes import ROOT, HubServer
from tests.support.terminal import environment

FOLDER = ROOT / ".venv" / "first-release"
OLD_PYTHON, OLD_SADARI = str(FOLDER / "bin" / "python"), str(FOLDER / "bin" / "sadari")


def install():
    """Install it if need be, and return its environment's folder."""
    subprocess.run([ROOT / "scripts" / "first-release"], check=True)
    return FOLDER


class OldHub(HubServer):
    def __init__(self, folder, *options):
        super().__init__(folder, *options)
        self._new_sadari, self.command[0] = self.command[0], OLD_SADARI

    def upgrade(self):
        """Stop, and start this release with the same flags on the same port."""
        self.stop()
        self.command[0] = self._new_sadari
        self.start()


def old_sadari(*arguments):
    """The exit status, and all that it printed."""
    command = [OLD_SADARI, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment(), timeout=60)
    return done.returncode, done.stdout + done.stderr
