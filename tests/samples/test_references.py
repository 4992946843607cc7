"""Every event's time, capability and fields equal what ghc-events printed for it."""
import re
import unittest
from collections import Counter

from product import report
from samples import SAMPLES, check_each, needs_samples

# The fields of each id, in the order in which a reference line shows them.
PRINTED = {
    0: "thread", 1: "thread", 3: "thread", 4: "thread new_cap", 8: "thread other_cap",
    15: "thread", 16: "text", 17: "n_caps", 19: "text", 23: "text", 24: "text", 25: "capset",
    26: "capset", 27: "cap capset", 28: "cap capset", 29: "capset text", 30: "capset args",
    31: "capset", 32: "capset pid", 33: "capset ppid",
    34: "created converted remaining overflowed dud gcd fizzled", 39: "victim_cap",
    43: "capset sec nsec", 44: "thread label", 45: "cap", 46: "cap", 49: "capset bytes",
    50: "capset bytes", 51: "capset bytes",
    52: "capset generations max_heap alloc_area mblock_size block_size",
    53: "capset gen copied slop fragmentation par_threads par_max_copied par_tot_copied "
        "par_balanced_copied",
    55: "task:x cap os_thread", 56: "task:x cap new_cap", 57: "task:x", 58: "text", 62: "process",
    63: "process", 64: "thread process", 65: "machine unix_time_10ns", 66: "machine",
    67: "from_process from_thread to_machine to_process to_port",
    68: "to_process to_port from_machine from_process from_thread size",
    69: "from_process from_thread to_process to_port", 90: "current needed returned",
    91: "capset bytes", 100: "conjunction:x string_id", 101: "conjunction:x",
    102: "conjunction:x", 103: "conjunction:x spark:x", 110: "thread", 160: "profile period_ns",
    161: "cc label module srcloc", 162: "era", 163: "profile bytes stack",
    164: "profile bytes label", 165: "era", 166: "era sample_time", 167: "cap tick stack",
    168: "interval_ns", 169: "info:x closure_type table_name srcloc", 201: "marked", 206: "cap",
    207: "block_size active_segments filled_segments live_blocks", 208: "pruned free",
    210: "counter arity kinds counter_name info:x", 211: "counter entries allocs allocd",
}

REASONS = {"yielded": "thread yielding", "blocked": "thread blocked", "finished": "thread finished",
           "foreign call": "making a foreign call", "blocked on a write": "blocked on I/O write",
           "blocked on a black hole": "blocked on black hole"}


def expected_words(event):
    if event["id"] == 2:
        return [event["thread"], REASONS.get(event["reason"], event["reason"])]
    if "log2_block_size" in event:
        event["block_size"] = 2 ** event["log2_block_size"]
    words = []
    for field in PRINTED.get(event["id"], "").split():
        name, _, base = field.partition(":")
        if name in event:
            value = event[name]
            words += value if isinstance(value, list) else [format(value, base)]
    return words


def pattern_for(event):
    """The values in order, each as a whole word."""
    words = [str(word).strip() for word in expected_words(event)]
    return re.compile(".*".join(rf"(?<![0-9]){re.escape(word)}(?![0-9])" if word.isdigit()
                                else re.escape(word) for word in words), re.DOTALL)


def read_reference(path):
    """The text of each event by its time and capability."""
    lines = {}
    body = path.read_text(errors="replace").split("Events:\n")[1]
    for entry in re.split(r"\n(?= *\d+: )", body):
        time, cap, text = re.match(r" *(\d+): (?:cap (\d+): )?(.*)", entry, re.DOTALL).groups()
        if not text.startswith("event block"):
            key = int(time), None if cap in (None, "65535") else int(cap)
            lines.setdefault(key, []).append(text)
    return lines


@needs_samples
class References(unittest.TestCase):
    def check(self, reference):
        lines = read_reference(reference)
        events = report("events", next(SAMPLES.glob(f"public/*/{reference.stem}")))
        self.assertEqual(Counter((event["time_ns"], event["capability"]) for event in events),
                         Counter({key: len(texts) for key, texts in lines.items()}))
        for event in events:
            texts = lines[event["time_ns"], event["capability"]]
            if "payload" not in event:
                self.assertTrue(any(map(pattern_for(event).search, texts)), (event, texts))

    def test_field_values(self):
        check_each(self, self.check, SAMPLES.glob("public/*/*.reference"), 20)
