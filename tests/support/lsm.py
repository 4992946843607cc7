"""Constructs the files of an ipedb database."""
from struct import pack


def text(value):
    return bytes([len(value)]) + value.encode()


def page(records):
    """A page of an lsm-tree."""
    items = [key for key, _ in records] + [value for _, value in records]
    offsets = [24 + 2 * (len(items) + 1)]
    for item in items:
        offsets.append(offsets[-1] + len(item))
    return (pack(f"<4H16x{len(offsets)}H", len(records), 0, 24, 0, *offsets)
            + b"".join(items)).ljust(4096, b"\0")
