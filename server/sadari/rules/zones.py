"""IANA time zones. They come from `tzdata`, so that workers agree whatever their systems hold."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from sadari.rules.reading import quotable, read_words
from sadari.rules.refusal import bad_message


def read_zone(typed: str) -> str:
    """The name of the zone that was typed, in any case, and with spaces or underscores."""
    if (name := _zones().get("_".join(read_words(typed)))) is None:
        raise bad_message("zone", f"“{quotable(typed)}” is not a time zone, such as Asia/Seoul.")
    return name


@cache
def zone_named(name: str) -> ZoneInfo:
    """The zone that `read_zone` named. Its path is from the package's own list, and never from `name`."""
    with files("tzdata").joinpath("zoneinfo", *_zones()[name.lower()].split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, name)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text("ascii").split()}
