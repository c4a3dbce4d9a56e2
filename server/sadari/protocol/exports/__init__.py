"""A round as text, a table or a picture. Each is made from the public round alone, so it can leak nothing."""

from sadari.protocol.exports.picture import as_svg
from sadari.protocol.exports.table import as_csv
from sadari.protocol.exports.text import as_text

__all__ = ["as_csv", "as_svg", "as_text"]
