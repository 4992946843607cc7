"""A stand-in for a program's ghc-debug stub, on a socket of the test's own."""
import contextlib
import lzma
import socket
import threading
from struct import pack

import heaps as h
from product import FIXTURES

UNAVAILABLE, ALREADY_PAUSED, NOT_PAUSED = 0x100, 0x101, 0x102


def frame(payload=b"", status=0):
    return pack(">IH", len(payload), status) + payload


def payload_of(reply):
    reader, payload = h.Reader(reply), b""
    while reader.at < len(reply):
        length = reader.number(4)
        payload += reader.take(2 + length)[2:]
    return payload


def recorded_replies():
    reader = h.Reader(lzma.decompress((FIXTURES / "snapshots/known-1.wire.xz").read_bytes()))
    records = []
    while reader.at < len(reader.data):
        reader.take(1)
        records.append(reader.blob())
    return dict(zip(records[::2], records[1::2]))


def socket_form(kind, value):
    if kind in (h.ROOTS, h.SAVED, h.ALL_BLOCKS):
        return value[8:]
    if kind == h.SRT:
        return value[1:] or bytes(8)
    if kind == h.COST_CENTRE:
        return value[:-16] + h.words(0 if any(value[-16:-8]) else 99) + value[-8:]
    if kind != h.NAME:
        return value
    reader = h.Reader(value)
    package, module, name = [reader.name_part() for _ in range(3)]
    return h.blob(b"%s:%s.%s" % (package, module, name) if package else name)


def replies_for(entries):
    """What the program of a snapshot would say. Each reply comes in frames of several sizes."""
    def frames(value):
        return frame(value[:3], 1) + frame(b"", 1) + frame(value[3:])
    return {key: frames(socket_form(h.kind_of(key), value)) for key, value in entries.items()}


class Hangup(Exception):
    pass


class Stub:
    """`faults` lists what would have harmed a real program. Without a `path` it speaks TCP.

    Like the real stub it serves one client at a time, and dies if a read or a write fails.

    `trouble` is called with each request and its reply. It may return other bytes to send, or yield
    them in parts, or raise Hangup to close the connection.
    """

    def __init__(self, path, replies, trouble=None, is_paused=False):
        self.replies, self.trouble, self.is_paused = replies, trouble, is_paused
        self.requests, self.faults = [], []
        self.blocks = [h.Reader(payload_of(reply)).block() for key, reply in replies.items()
                       if h.kind_of(key) == h.BLOCK]
        self.listener = socket.socket(socket.AF_UNIX if path else socket.AF_INET)
        self.listener.bind(str(path) if path else ("127.0.0.1", 0))
        self.address = f"unix:{path}" if path else "tcp:%s:%d" % self.listener.getsockname()
        self.listener.listen()
        self.thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.thread.join(20)
        self.listener.close()

    def count(self, kind):
        return sum(h.kind_of(key) == kind for key in self.requests)

    def _serve(self):
        with contextlib.suppress(OSError):
            while True:
                with self.listener.accept()[0] as client, contextlib.suppress(Hangup):
                    try:
                        self._converse(client)
                    except ConnectionError as error:
                        self.faults.append(f"aborted by {error!r}")
                        return

    def _converse(self, client):
        while length := client.recv(4, socket.MSG_WAITALL):
            key = length + client.recv(int.from_bytes(length, "big"), socket.MSG_WAITALL)
            self.requests.append(key)
            reply = self._answer(key)
            reply = self.trouble(key, reply) if self.trouble else reply
            for part in [reply] if isinstance(reply, bytes) else reply:
                # As the real one writes: the length, the status, and the rest.
                for piece in filter(None, [part[:4], part[4:6], part[6:]]):
                    client.sendall(piece)

    def _answer(self, key):
        kind = h.kind_of(key)
        if kind == h.PAUSE:
            self.faults += ["a fork, which hangs"] * key[-1]
            if self.is_paused:
                return frame(status=ALREADY_PAUSED)
            self.is_paused = True
            return frame()
        if kind != h.VERSION and not self.is_paused:
            self.faults += [f"request {kind} while running"] * (kind != h.RESUME)
            return frame(status=NOT_PAUSED)
        if kind == h.RESUME:
            self.is_paused = False
            return frame()
        if key in self.replies:
            return self.replies[key]
        for flags, start, contents in self.blocks if kind == h.BLOCK else []:
            if start <= h.address_of(key) < start + len(contents):
                return frame(h.block_bytes(flags, start, contents))
        self.faults.append(f"a request without an answer: {key.hex()}")
        return frame(status=UNAVAILABLE)
