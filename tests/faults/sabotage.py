"""`python sabotage.py PART serve …` runs a worker with one part broken, to show that the checker can fail."""

import sys

from sadari.cli import main
from sadari.live.receipts import Receipts
from sadari.live.replica import Replica
from sadari.live.stage import Stage
from sadari.protocol.messages import Bookmark


def break_deduplication():
    Receipts.find = lambda *_: None


def break_gap_filling():
    admit = Stage.admit

    def admit_as_if_up_to_date(stage, outlet, actor, after):
        return admit(stage, outlet, actor, after and Bookmark(seq=stage.room.seq, at=stage.room.at))

    Stage.admit = admit_as_if_up_to_date


def break_seed_replacement():
    Replica.lost_at = property(lambda _: None, lambda *_: None)


PARTS = {
    "deduplication": break_deduplication,
    "gap-filling": break_gap_filling,
    "seed-replacement": break_seed_replacement,
}

if __name__ == "__main__":
    PARTS[sys.argv.pop(1)]()
    main()
