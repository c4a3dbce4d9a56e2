"""The Python client of version 1.0.0 and its docs' examples, each in a process of its own."""

import json
import re
import subprocess
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.support.first_release import FOLDER, OLD_PYTHON
from tests.support.terminal import environment


def old_example(name):
    """The program of that name in the old docs."""
    page = (FOLDER / "source" / "docs" / "python.md").read_text(encoding="utf-8")
    (program,) = re.findall(rf"```python\n(# {re.escape(name)} .*?)```", page, re.DOTALL)
    return program


class Background(subprocess.Popen):
    """A process on pipes, which is killed at the end of its `with` block."""

    def __init__(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        super().__init__(command, encoding="utf-8", env=environment(PYTHONUNBUFFERED="1"), **pipes)

    def __exit__(self, *failure):
        self.kill()
        super().__exit__(*failure)


class OldRefusal(Exception):
    """The old client raised a `Refusal`. The first argument is its code."""


class OldPackage(ExitStack):
    """The old `sadari` package in a process of its own, which remote.py serves."""

    def __init__(self):
        super().__init__()
        self._process = self.enter_context(Background(OLD_PYTHON, Path(__file__).with_name("remote.py")))

    def create_room(self, *arguments, **options):
        return OldClient(self, self.call(None, "create_room", *arguments, **options))

    def connect(self, *arguments, **options):
        return OldClient(self, self.call(None, "connect", *arguments, **options))

    def verify(self, record):
        return self.call(None, "verify", record)

    def call(self, client, name, /, *arguments, **options):
        print(json.dumps([client, name, arguments, options]), file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        assert reply, f"The old package crashed in {name}."
        reply = json.loads(reply)
        if "error" in reply:
            raise OldRefusal(*reply["error"])
        return reply["value"]


class OldClient:
    """An old `Client`. A property is called as a method is, and values come back as JSON's types."""

    def __init__(self, package, number):
        self._package, self._number = package, number

    def __getattr__(self, name):
        return partial(self._package.call, self._number, name)
