import pytest

from tests.compatibility.old_package import OldPackage
from tests.support.first_release import FOLDER


@pytest.fixture(scope="session")
def first_release():
    if not (FOLDER / "installed").exists():
        pytest.skip("Version 1.0.0 is not installed: scripts/first-release, in a clone with commit 4826c02")


@pytest.fixture(scope="module")
def old(first_release):
    """The `sadari` package of version 1.0.0."""
    with OldPackage() as package:
        yield package
