import pytest

from sadari.client.links import Link, read_hub
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("https://hub.test/r/abc", Link("https://hub.test", "abc")),
        (" <HTTP://[::1]:8000/r/abc/screen?x=1>\n", Link("http://[::1]:8000", "abc")),
        ("hub.test:8000/r/abc/#code=1234%205678", Link("http://hub.test:8000", "abc", code="12345678")),
        ("https://hub.test/games/r/abc/rounds/12", Link("https://hub.test/games", "abc", 12)),
        ("https://hub.test/api/rooms/abc/rounds/3.json", Link("https://hub.test", "abc", 3)),
    ],
)
def test_any_of_a_rooms_addresses(typed, link):
    assert Link.read(typed) == link


@pytest.mark.parametrize(
    "typed", ["", "abc", "ftp://hub.test/r/abc", "http://hub.test:x/r/a", "http://[/r/a", "a b/r/a"]
)
def test_other_text_is_refused_without_repeating_a_secret(typed):
    with refused("bad_message") as caught:
        Link.read(f"{typed}#code=12345678")
    assert "1234" not in caught.value.message


def test_a_secure_hub_has_a_secure_socket():
    assert Link(read_hub("https://hub.test/"), "abc").socket == "wss://hub.test/ws/abc"
