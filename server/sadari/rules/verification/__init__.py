"""Checks a record offline."""

from sadari.rules.verification.findings import RecordMismatch, UnreadableRecord
from sadari.rules.verification.record import read_fingerprint, verify

__all__ = ["RecordMismatch", "UnreadableRecord", "read_fingerprint", "verify"]
