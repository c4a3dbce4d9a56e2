"""Real `redis-server` and `sadari serve` processes on loopback."""

import fcntl
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

SADARI = str(Path(sys.executable).with_name("sadari"))
ROOT = Path(__file__).parents[2]

# Browsers refuse some ports, of which the highest is 10080. The ephemeral range begins at 32768.
_PORTS = range(10_100, 32_000)
_handed_out = set()
# Each test process locks one byte of this file for each port that it has handed out, until it ends.
_port_locks = os.open(
    Path(tempfile.gettempdir(), f"sadari-ports-{os.getuid()}"), os.O_CREAT | os.O_RDWR, 0o600
)


def require(*programs, how):
    """The path of the first program found. Without one the test is skipped, which under CI is a failure."""
    for program in programs:
        if path := shutil.which(program):
            return path
    pytest.skip(f"{programs[0]} is not on PATH: {how}")


def free_port():
    """A port that neither another test nor an outgoing connection takes while its server is not up."""
    while True:
        port = secrets.choice(_PORTS)
        with socket.socket() as probe, suppress(OSError):
            fcntl.lockf(_port_locks, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            probe.bind(("127.0.0.1", port))
            if port not in _handed_out:
                _handed_out.add(port)
                return port


def eventually(check, seconds=20, what="the condition"):
    """The first truthy value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Server:
    """A process that listens on a port, and can be stopped and started there again."""

    def __init__(self, command, port, folder, env=None):
        self.command, self.port = [str(word) for word in command], port
        self.log_path = Path(folder) / f"{port}.log"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("SADARI_")}
        self.env |= env or {}
        self.process = None

    def start(self):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, env=self.env, start_new_session=True
            )
        eventually(self._is_ready, 60, f"port {self.port}")
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(20)

    def kill(self):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def log(self):
        return self.log_path.read_text()

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1) as connection:
            return self._answers(connection)
        return False

    def _answers(self, connection):
        return True

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class RedisServer(Server):
    def __init__(self, folder, *options):
        port = free_port()
        self.folder = Path(folder) / f"redis-{port}"
        self.folder.mkdir(parents=True)
        program = require("redis-server", how="apt-get install redis-server, or brew install redis")
        base = [program, "--bind", "127.0.0.1", "--port", port, "--dir", self.folder, "--save", ""]
        super().__init__([*base, *options], port, folder)
        self.url = f"redis://127.0.0.1:{port}"


class HubServer(Server):
    """One worker. Without `--redis` among the options it keeps rooms in `folder`."""

    def __init__(self, folder, *options, env=None):
        port = free_port()
        store = [] if {"--redis", "--data"} & set(options) else ["--data", Path(folder) / "rooms.sqlite3"]
        super().__init__([SADARI, "serve", "--port", port, *store, *options], port, folder, env)
        self.url = f"http://127.0.0.1:{port}"

    def _answers(self, connection):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        return connection.recv(12) == b"HTTP/1.1 200"
