"""The bench itself: one core for the server under test, and one for the generator and Redis."""

import os
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import redis

from tests.load.crowd import Crowd
from tests.load.systems import Hub, Peer, SocketIoPeer
from tests.support.processes import RedisServer, free_port

SOURCES = Path(__file__).parent
NODE_PACKAGES = (
    "bun@1.5.0",
    "socket.io@4.8.4",
    "@socket.io/redis-adapter@8.3.0",
    "ws@8.23.4",
    "ioredis@6.2.0",
)
PYTHON_PACKAGES = ("python-socketio==5.20.0",)


class Rig:
    """Peers are installed into `folder` when first used. `scale` multiplies every workload's size."""

    def __init__(self, folder, *, seconds, scale=1.0):
        self.folder, self.seconds, self._scale = Path(folder), seconds, scale
        self.folder.mkdir(parents=True, exist_ok=True)
        self._cores = sorted(os.sched_getaffinity(0))

    def scaled(self, count):
        return max(1, round(count * self._scale))

    @contextmanager
    def load(self, name):
        """A new process of that system, and a crowd to put on it."""
        with self.serve(name) as system, Crowd(self._generator, system) as crowd:
            yield system, crowd
        self.empty_redis()

    def empty_redis(self):
        with redis.Redis.from_url(self.redis.url) as store:
            store.flushall()

    def serve(self, name, data=None):
        """With `data`, Sadari keeps its rooms in that SQLite file."""
        system = self._hub(name, data) if name.startswith("sadari") else self._peer(name)
        system.command[:0] = ["taskset", "--cpu-list", str(self._cores[-1])]
        return system

    def _hub(self, name, data):
        hub = Hub(self.folder, self.redis.url, data, is_first_release=name == "sadari-1.0.0")
        hub.command += ["--plain-asgi"] if name == "sadari+plain-asgi" else []
        return hub

    def _peer(self, name):
        base, _, mode = name.partition("+")
        kind, program = {
            "floor": lambda: (Peer, [self._floor]),
            "bun": lambda: (
                Peer,
                [self._node_folder / "node_modules/.bin/bun", self._node_folder / "bun.mjs"],
            ),
            "ws": lambda: (Peer, ["node", self._node_folder / "ws.mjs"]),
            "socket.io": lambda: (SocketIoPeer, ["node", self._node_folder / "socketio.mjs"]),
            "python-socketio": lambda: (SocketIoPeer, [sys.executable, SOURCES / "peers/python_socketio.py"]),
        }[base]()
        env = {"PYTHONPATH": str(self._python_folder)} if base == "python-socketio" else {}
        port = free_port()
        return kind(
            [*program, port, self.redis.url, mode], port, self.folder, env | {"NODE_ENV": "production"}
        )

    @cached_property
    def _generator(self):
        return self._compile("crowd.c", "-shared", "-fPIC", "-lz")

    @cached_property
    def _floor(self):
        return self._compile("peers/floor.c")

    def _compile(self, source, *options):
        output = self.folder / Path(source).stem
        subprocess.run(["cc", "-O2", "-o", output, SOURCES / source, *options], check=True)
        return output

    @cached_property
    def _node_folder(self):
        folder = shutil.copytree(SOURCES / "peers", self.folder / "node", dirs_exist_ok=True)
        install = ["npm", "install", "--silent", "--no-package-lock", "--prefer-offline", "--prefix", folder]
        wanted, installed = " ".join(NODE_PACKAGES), folder / "installed"
        if not installed.exists() or installed.read_text() != wanted:
            subprocess.run([*install, *NODE_PACKAGES], check=True)
            installed.write_text(wanted)
        return folder

    @cached_property
    def _python_folder(self):
        folder = self.folder / "python"
        install = [sys.executable, "-m", "pip", "install", "-qq", "--upgrade", "--target", folder]
        subprocess.run([*install, *PYTHON_PACKAGES], check=True)
        return folder

    def __enter__(self):
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        os.sched_setaffinity(0, self._cores[:1])
        self.redis = RedisServer(self.folder, "--appendonly", "yes").start()
        return self

    def __exit__(self, *_):
        self.redis.kill()
        shutil.rmtree(self.redis.folder)
        os.sched_setaffinity(0, self._cores)
