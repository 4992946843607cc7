"""Builds heap snapshots byte by byte, and takes them apart again."""
import csv
from struct import pack, unpack_from

HEAP_START = 0x4200000000
PAGE = 4096
PINNED = 4

VERSION, PAUSE, RESUME, ROOTS, CLOSURE, INFO, FRAME_BITMAP = range(1, 8)
SAVED, NAME, SOURCE, ALL_BLOCKS, BLOCK, ARGUMENT_BITMAP, SRT = 9, 11, 12, 14, 15, 16, 17
COST_STACK, COST_CENTRE, INDEX_NODE, ROOT_COST_STACK = range(18, 22)

CONSTR, CONSTR_NOCAF, FUN, THUNK, BCO, AP, PAP, AP_STACK, IND = 1, 7, 8, 15, 23, 24, 25, 26, 27
RET_BCO, RET_SMALL, RET_BIG, STOP_FRAME, ARR_WORDS, MUT_VAR_CLEAN = 29, 30, 31, 36, 42, 47
MUT_VAR_DIRTY, WEAK, TSO, STACK, WHITEHOLE, SMALL_ARRAY, ANN_FRAME = 48, 49, 52, 53, 58, 59, 65


def words(*values):
    return pack(f"<{len(values)}Q", *values)


def blob(data):
    return pack(">I", len(data)) + data


def request(kind, address=None, detail=b""):
    arguments = b"" if address is None else words(address)
    count = b"\0\1" * (kind in (CLOSURE, INFO, SRT))
    return blob(pack(">I", kind) + count + arguments + detail)


def kind_of(key):
    return key[7]


def address_of(key):
    return unpack_from("<Q", key, 10 if kind_of(key) in (CLOSURE, INFO, SRT) else 8)[0]


def block_bytes(flags, start, contents):
    return pack("<HQ", flags, start) + blob(contents)


class Heap:
    """A heap of one block. Closures are made from their children up."""

    def __init__(self, version=(912, 1), is_profiled=False, flags=0):
        self.entries = {request(VERSION): pack(">IIBB", *version, is_profiled, 1)}
        self.is_profiled, self.flags = is_profiled, flags
        self.memory = bytearray()
        self.infos = {}

    def info(self, kind, layout=0, name=None):
        if (kind, layout, name) not in self.infos:
            address = self.infos[kind, layout, name] = 0x400000 + 64 * len(self.infos)
            self.entries[request(INFO, address)] = blob(
                bytes(16 * self.is_profiled) + pack("<QIi", layout, kind, 0))
            self.entries[request(SOURCE, address)] = bytes(4)
            self.entries[request(SRT, address)] = bytes(1)
            if name:
                self.entries[request(NAME, address)] = b"".join(
                    pack(">Q", len(part.encode())) + part.encode().decode("latin-1").encode()
                    for part in name.split(":", 2))
        return self.infos[kind, layout, name]

    @property
    def next_address(self):
        return HEAP_START + len(self.memory)

    @property
    def header_bytes(self):
        return 24 if self.is_profiled else 8

    def add(self, info, *payload):
        address = self.next_address
        self.memory += words(info).ljust(self.header_bytes, b"\0") + words(*payload)
        return address

    def constructor(self, name, *pointers, values=()):
        values = values or [0] * (not pointers)
        name = name if name.count(":") > 1 else "main:Main:" + name
        return self.add(self.info(CONSTR, len(pointers) | len(values) << 32, name),
                        *[pointer | 1 for pointer in pointers], *values)

    def bytes(self, data):
        address = self.add(self.info(ARR_WORDS), len(data))
        # Padding is whatever was there before, so it differs between copies.
        self.memory += data + bytes([address // 8 % 256]) * (-len(data) % 8)
        return address

    def string(self, text, tail=None):
        tail = tail or self.constructor("ghc-prim:GHC.Types:[]")
        for character in reversed(text):
            head = self.constructor("ghc-prim:GHC.Types:C#", values=[ord(character)])
            tail = self.constructor("ghc-prim:GHC.Types::", head, tail)
        return tail

    def stack(self, *frames):
        """Returns the stack, and the address of its first frame."""
        first = self.next_address + self.header_bytes + 16
        return self.add(self.info(STACK), len(frames), first, *frames), first

    def finish(self, *roots):
        """The entries of a snapshot with these roots."""
        contents = bytes(self.memory) + bytes(-len(self.memory) % PAGE)
        return {**self.entries, request(ROOTS): pack(">Q", len(roots)) + words(*roots),
                request(SAVED): bytes(8),
                request(ALL_BLOCKS): pack(">Q", 1) + block_bytes(self.flags, HEAP_START, contents)}

    def snapshot(self, *roots):
        return join(self.finish(*roots))


def join(entries):
    return pack(">IQ", 0, len(entries)) + b"".join(key + value for key, value in entries.items())


class Reader:
    def __init__(self, data, at=0):
        self.data, self.at = data, at

    def take(self, length):
        self.at += length
        assert self.at <= len(self.data)
        return self.data[self.at - length:self.at]

    def number(self, length):
        return int.from_bytes(self.take(length), "big")

    def blob(self):
        return self.take(self.number(4))

    def block(self):
        return (*unpack_from("<HQ", self.take(10)), self.blob())

    def name_part(self):
        length = self.number(8)
        text = self.data[self.at:self.at + 2 * length].decode(errors="replace")[:length]
        self.take(len(text.encode()))
        return text.encode("latin-1")

    def skip_value(self, kind):
        if kind == VERSION:
            self.take(self.number(4) and (6 if self.data[self.at + 5:self.at + 6] == b"\1" else 4))
        elif kind in (ROOTS, SAVED, SRT):
            self.take(8 * self.number(1 if kind == SRT else 8))
        elif kind in (ALL_BLOCKS, BLOCK):
            [self.block() for _ in range(1 if kind == BLOCK else self.number(8))]
        elif kind == NAME:
            [self.name_part() for _ in range(3)]
        elif kind == COST_CENTRE:
            [self.take(8), self.blob(), self.blob(), self.blob(), self.take(32)]
        elif kind in (COST_STACK, INDEX_NODE, ROOT_COST_STACK):
            self.take({COST_STACK: 96, INDEX_NODE: 25, ROOT_COST_STACK: 8}[kind])
        else:
            [self.blob() for _ in range(self.number(4) if kind == SOURCE else 1)]


def split(data):
    """The value of each request of a snapshot, which must have nothing more or twice."""
    reader, entries = Reader(data, 4), {}
    for _ in range(reader.number(8)):
        key = blob(reader.blob())
        start = reader.at
        reader.skip_value(kind_of(key))
        assert key not in entries
        entries[key] = data[start:reader.at]
    assert reader.at == len(data)
    return entries


def expected_census(path):
    with open(path, encoding="utf-8") as lines:
        return {row["key"]: (int(row["count"]), int(row["bytes"]), int(row["largest"]))
                for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
                if row["count"] not in ("-", "0")}


def census_of(rows):
    census = {row["name"]: (row["count"], row["bytes"], row["largest_bytes"]) for row in rows}
    assert len(census) == len(rows)
    return census
