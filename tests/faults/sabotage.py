"""`python sabotage.py PART serve …` runs a worker with one part broken, to show that the checker can fail."""

import sys

from sadari.cli import main
from sadari.live.receipts import Receipts
from sadari.live.stage import Stage
from sadari.protocol.messages import Bookmark


def break_deduplication():
    Receipts.find = lambda *_: None


def break_gap_filling():
    admit = Stage.admit

    def admit_as_if_up_to_date(stage, outlet, actor, after):
        return admit(stage, outlet, actor, after and Bookmark(seq=stage.room.seq, at=stage.room.at))

    Stage.admit = admit_as_if_up_to_date


if __name__ == "__main__":
    {"deduplication": break_deduplication, "gap-filling": break_gap_filling}[sys.argv.pop(1)]()
    main()
