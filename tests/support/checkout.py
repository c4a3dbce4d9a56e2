"""Another version of the page, for a hub to serve."""

import re
import shutil

from tests.support.processes import ROOT
from tests.support.wire import http


class Checkout:
    """This checkout's server with its own copy of the page. A hub that is given `env` runs from it."""

    def __init__(self, folder):
        self.folder, self.web = folder, folder / "web/src"
        shutil.copytree(ROOT / "web/src", self.web)
        (folder / "server").symlink_to(ROOT / "server")
        self.env = {"PYTHONPATH": str(folder / "server")}

    def edit(self, path, line):
        """Adds a line to a file of the page."""
        with (self.web / path).open("a") as file:
            print(line, file=file)
        return self


def version_of(hub):
    return re.search(r'data-version="(\w+)"', http.get(hub.url).text)[1]


def upgrade(hub, checkout):
    """Starts a hub again on its port and its store, from another checkout."""
    hub.stop()
    hub.env |= checkout.env
    hub.start()
