"""The cases that Python and JavaScript are both held to."""

import json
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "cases"
FAIRNESS = json.loads((_FOLDER / "fairness.json").read_text(encoding="utf-8"))
INPUT = json.loads((_FOLDER / "input.json").read_text(encoding="utf-8"))
