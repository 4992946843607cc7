"""Constructs eventlogs byte by byte, so that a test knows what is in them."""
from struct import pack

VARIABLE = GLOBAL = 0xFFFF
END = b"\xff\xff"
SECOND = 10**9
MILLISECOND = 10**6
HP_HEADER = 'JOB "a"\nDATE "b"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'

SIZES = {
    0: 4, 1: 4, 2: 10, 3: 4, 4: 6, 8: 6, 9: 0, 10: 0, 11: 0, 12: 0, 18: 14, 19: VARIABLE, 20: 0,
    21: 0, 22: 0, 29: VARIABLE, 30: VARIABLE, 31: VARIABLE, 34: 56, 43: 16, 44: VARIABLE, 45: 2,
    46: 2, 49: 12, 50: 12, 51: 12, 52: 38, 53: 58, 54: 0, 58: VARIABLE, 59: 0, 91: 12,
    160: VARIABLE, 161: VARIABLE, 162: 8, 163: VARIABLE, 164: VARIABLE, 165: 8, 166: 16,
    167: VARIABLE, 168: 8, 169: VARIABLE, 181: VARIABLE, 210: VARIABLE, 211: 32, 212: 0,
}


def header(changes=None):
    """A current GHC's header. In `changes`, a size of None leaves an id undeclared."""
    data = b"hdrbhetb"
    for id, size in {**SIZES, **(changes or {})}.items():
        description = b"Run thread" if id == 1 else b"Kind %d" % id
        if size is not None:
            data += b"etb\0" + pack(">HHI", id, size, len(description)) + description
            data += b"\0\0\0\0ete\0"
    return data + b"hetehdredatb"


def fixed(id, time, format="", *values):
    return pack(">HQ" + format, id, time, *values)


def variable(id, time, payload, length=None):
    return pack(">HQH", id, time, len(payload) if length is None else length) + payload


def strings(*texts):
    return b"".join((t if isinstance(t, bytes) else t.encode()) + b"\0" for t in texts)


def block(cap, *events, size=None, opened=0, closed=10**14):
    body = b"".join(events)
    return fixed(18, opened, "IQH", 24 + len(body) if size is None else size, closed, cap) + body


def log(*blocks, changes=None):
    return header(changes) + b"".join(blocks) + END


def marker(time, text):
    return variable(58, time, text if isinstance(text, bytes) else text.encode())


def message(time, text):
    return variable(19, time, text if isinstance(text, bytes) else text.encode())


def run(time, thread):
    return fixed(1, time, "I", thread)


def stop(time, thread, status=3):
    return fixed(2, time, "IHI", thread, status, 0)


def wake(time, thread, cap):
    return fixed(8, time, "IH", thread, cap)


def gauge(id, time, size):
    return fixed(id, time, "IQ", 0, size)


def collection(start, end, generation=0, copied=0, workers=1, balanced=0):
    """As its leader writes it: the statistics come before the end, but are stamped after it."""
    statistics = fixed(53, end + 1, "IHQQQIQQQ", 0, generation, copied, 0, 0, workers, 0, copied,
                       balanced)
    return fixed(9, start) + statistics + fixed(10, end)


def cost_centre(id, label, module="Main", location="Main.hs:1:1"):
    return variable(161, 0, pack(">I", id) + strings(label, module, location) + b"\0")


def stack(ids):
    """Takes the root first, as people write stacks."""
    return pack(f">B{len(ids)}I", len(ids), *reversed(ids))


def sample(time, ids, cap=0):
    return variable(167, time, pack(">IQ", cap, 1) + stack(ids))


def time_profile(stacks, caps=1):
    """A log with one sample a millisecond for each of `stacks`, such as "main;Lib.f;g"."""
    ids = {}
    samples = [sample((i // caps + 1) * MILLISECOND,
                      [ids.setdefault(name, len(ids) + 1) for name in text.split(";") if name],
                      i % caps)
               for i, text in enumerate(stacks)]
    definitions = []
    for name, id in ids.items():
        module, _, label = name.rpartition(".")
        if name in ("GC", "IDLE", "SYSTEM"):
            definitions.append(cost_centre(id, name, name, "<built-in>"))
        else:
            module = module or "Main"
            definitions.append(cost_centre(id, label, module, f"{module}.hs:{id}:1-9"))
    return log(block(GLOBAL, fixed(168, 0, "Q", MILLISECOND), *definitions, *samples))


def heap_begin(breakdown, biography=""):
    return variable(160, 0, pack(">BQI", 0, SECOND, breakdown) + strings(*[""] * 6, biography))


def census(time, sizes, ended=True):
    """`sizes` maps labels, or tuples of cost-centre ids, to bytes."""
    data = bytearray(fixed(162, time, "Q", 0))
    for key, size in sizes.items() if isinstance(sizes, dict) else sizes:
        is_stack = isinstance(key, tuple)
        data += variable(163 if is_stack else 164, time,
                         pack(">BQ", 0, size) + (stack(key) if is_stack else strings(key)))
    return bytes(data) + (fixed(165, time, "Q", 0) if ended else b"")


def ipe(address, name, label="", location=":", excess=1, module="Main", type="T", closure="15"):
    payload = pack(">Q", address) + strings(name, closure, type, label, module, location)
    return variable(169, 0, payload, (len(payload) + excess) % 65536)


def binary(time, payload):
    return variable(181, time, payload)


def stack_piece(time, entries, thread=1, cap=0, last=True):
    """A message of ghc-stack-profiler. An entry is an IPE id, or its own bytes."""
    body = b"".join(e if isinstance(e, bytes) else pack(">BQ", 1, e) for e in entries)
    return binary(time, pack(">HIIH", 0xFFCA if last else 0xFFCB, cap, thread, len(entries)) + body)


def stack_string(time, id, text):
    return binary(time, pack(">HQH", 0xFFCC, id, len(text)) + text.encode())


def thread_label(time, thread, label):
    return variable(44, time, pack(">I", thread) + label.encode())
