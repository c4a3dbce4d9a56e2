import subprocess
import sys
import zipfile

from tests.support.processes import ROOT, Server, free_port
from tests.support.wire import Room, http


def test_a_wheel_holds_every_file_and_serves_the_page_outside_the_checkout(tmp_path, redis_server):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    for source, installed in [("web/src", "sadari/web"), ("server/sadari", "sadari")]:
        files = [path for path in (ROOT / source).rglob("*.*") if "__pycache__" not in path.parts]
        assert [
            path for path in files if not (site / installed / path.relative_to(ROOT / source)).exists()
        ] == []

    (site / "sadari/web/main.js").write_text("fromTheWheel();")
    port, main = free_port(), "from sadari.cli import main; main()"
    command = [sys.executable, "-c", main, "serve", "--port", port, "--redis", redis_server.url]
    with Server(command, port, tmp_path, {"PYTHONPATH": str(site)}) as server:
        server.url = f"http://127.0.0.1:{port}"
        assert http.get(f"{server.url}/assets/main.js").text == "fromTheWheel();"
        with Room(server, title="Wheel") as room:
            assert "<title>Wheel" in http.get(f"{server.url}/r/{room.id}").text
