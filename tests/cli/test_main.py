import inspect
import sys
from importlib import import_module
from importlib.metadata import version

import pytest

from sadari.cli import main
from tests.support.terminal import sadari


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sadari", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, " ".join("".join(capsys.readouterr()).split())

    return run


def test_version(run):
    assert run("--version") == (0, version("sadari"))


@pytest.mark.parametrize("command", ["ladder", "bridge", "verify", "watch"])
def test_help_describes_the_command_and_every_flag(run, command):
    function = getattr(import_module(f"sadari.cli.{command}"), command)
    status, shown = run(command, "--help")
    assert status == 0
    assert function.__doc__[:40] in shown
    for name in inspect.signature(function).parameters:
        assert f"\n    {name}\n" in inspect.cleandoc(function.__doc__).replace("\n", "\n    ")
        assert f"--{name.replace('_', '-')}" in shown or name.upper() in shown


@pytest.mark.parametrize("arguments", [["lader"], ["bridge", "--lang", "fr"], ["verify"]])
def test_a_usage_error_is_status_2(run, arguments):
    status, shown = run(*arguments)
    assert (status, "Error" in shown) == (2, True)


@pytest.mark.parametrize("command", [["ladder"], ["bridge"], ["verify", "absent.json"]])
def test_offline_commands_load_no_network_code(command):
    _, _, log = sadari(*command, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "regex" in loaded
    assert loaded & {"httpx", "websockets", "starlette", "redis", "rich", "sqlite3"} == set()
