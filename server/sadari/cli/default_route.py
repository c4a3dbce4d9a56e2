"""The default route, read from the system's routing table, so that no packet is sent."""

import struct
import sys
from pathlib import Path

import ifaddr

_ERROR_INSUFFICIENT_BUFFER = 122
# Of a MIB_IPFORWARDROW: the destination, the mask, the adapter's index and the metric.
_WINDOWS_ROW = struct.Struct("<II8xI16xI16x")


def default_route_metric(adapter: ifaddr.Adapter) -> int | None:
    """The cost of the adapter's default route, if it has one. On macOS and the BSDs none is known."""
    metrics = _on_windows(adapter.index) if sys.platform == "win32" else _on_linux(adapter.name)
    return min(metrics, default=None)


def _on_linux(name: str) -> list[int]:
    try:
        lines = Path("/proc/net/route").read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []
    return [
        int(metric)
        for adapter, destination, _, _, _, _, metric, mask, *_ in map(str.split, lines[1:])
        if adapter == name and destination == mask == "00000000"
    ]


def _on_windows(index: int | None) -> list[int]:
    return [
        metric
        for destination, mask, adapter, metric in _WINDOWS_ROW.iter_unpack(_windows_rows())
        if adapter == index and destination == mask == 0
    ]


def _windows_rows() -> bytes:
    if sys.platform == "win32":
        from ctypes import byref, create_string_buffer, windll, wintypes

        size, status = wintypes.ULONG(4), _ERROR_INSUFFICIENT_BUFFER
        while status == _ERROR_INSUFFICIENT_BUFFER:
            table = create_string_buffer(size.value)
            status = windll.iphlpapi.GetIpForwardTable(table, byref(size), False)
        if status == 0:
            count = int.from_bytes(table.raw[:4], "little")
            return table.raw[4 : 4 + count * _WINDOWS_ROW.size]
    return b""
