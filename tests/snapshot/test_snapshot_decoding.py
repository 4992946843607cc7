"""Closures that no recorded heap has, and damage, on snapshots built for the purpose."""
import gzip
from struct import pack

import heaps as h
from product import ScratchCase, cli, report, rows


def rare_heap(heap):
    """Holds a `Held` in five ways. Each `Raw` is only in a word that is no pointer."""
    def held():
        return heap.constructor("Held")

    def raw():
        return heap.constructor("Raw")

    empty = heap.bytes(b"")
    bco = heap.add(heap.info(h.BCO), empty, empty, empty,
                   (heap.header_bytes // 8 + 6) << 32 | 2, 2, 0b01)
    frames = [heap.info(h.RET_BCO), bco, raw(), held(),
              heap.info(h.ANN_FRAME, 1), held(),
              heap.info(h.RET_SMALL, 0b10 << 6 | 2), held(), raw()]
    dummy = 0x500000
    heap.entries[h.request(h.CLOSURE, dummy)] = h.blob(
        h.words(heap.info(h.CONSTR_NOCAF)).ljust(heap.header_bytes, b"\0"))
    return heap.finish(heap.add(heap.info(h.AP_STACK), 0, len(frames), dummy, *frames),
                       heap.add(heap.info(h.PAP), 2 << 32 | 1, bco, raw(), held()),
                       heap.add(heap.info(h.IND), held()), heap.add(heap.info(h.WHITEHOLE)))


def counts(snapshot):
    return {row["name"].split(":")[-1]: row["count"] for row in rows("snapshot census", snapshot)}


class Decoding(ScratchCase):
    def test_rare_closures_and_frames(self):
        for is_profiled in [False, True]:
            census = h.census_of(rows("snapshot census",
                                      h.join(rare_heap(h.Heap(is_profiled=is_profiled)))))
            header = 24 if is_profiled else 8
            self.assertEqual({name: (count, size - count * header)
                              for name, (count, size, _) in census.items()},
                             {"main:Main:Held": (5, 40), "AP_STACK": (1, 96), "BCO": (1, 48),
                              "PAP": (1, 32), "IND": (1, 8), "WHITEHOLE": (1, 0),
                              "ARR_WORDS": (1, 8), "CONSTR_NOCAF": (1, 0)})

    def test_each_thread_layout_profiled_or_not(self):
        # The offsets of why_blocked, block_info, the id and the label, and the size.
        layouts = {(904, 8): (26, 32, 40, None, 112), (905, 20220924): (26, 32, 40, None, 112),
                   (905, 20220925): (26, 32, 40, 80, 120), (908, 4): (26, 32, 40, 80, 120),
                   (910, 1): (32, 40, 48, 88, 128), (914, 1): (32, 40, 48, 88, 128)}
        for version, (why_at, info_at, id_at, label_at, size) in layouts.items():
            for is_profiled, why_blocked in [(False, 14), (True, 6)]:
                heap = h.Heap(version, is_profiled)
                record = bytearray(size + 8 * is_profiled)
                for at, value in [(16, heap.stack(heap.info(h.STOP_FRAME))[0]), (id_at, 77),
                                  (info_at, heap.constructor("Awaited")),
                                  (label_at, heap.bytes("λ".encode()))]:
                    if at:
                        record[at:at + 8] = h.words(value)
                record[why_at] = why_blocked
                thread = heap.add(heap.info(h.TSO))
                heap.memory += record
                snapshot = heap.snapshot(thread)
                row, = rows("snapshot threads", snapshot)
                self.assertEqual((row["id"], row["label"], row["why_blocked"], row["frames"]),
                                 (77, label_at and "λ", why_blocked, 1))
                census = h.census_of(rows("snapshot census", snapshot))
                self.assertEqual(census["TSO"][1], heap.header_bytes + len(record))
                self.assertEqual("main:Main:Awaited" in census, why_blocked == 14)

    def test_a_large_frame_borrows_a_bitmap_or_ends_its_stack(self):
        heap = h.Heap()
        big = heap.info(h.RET_BIG)
        stack, first = heap.stack(heap.info(h.RET_SMALL, 1), heap.constructor("Before"),
                                  *[word for _ in range(2) for word in
                                    [big, heap.constructor("Held"), heap.constructor("Raw")]])
        self.assertEqual(counts(heap.snapshot(stack)), {"STACK": 1, "Before": 1})
        self.assertEqual(report("snapshot census", heap.snapshot(stack))["incomplete"], 1)
        heap.entries[h.request(h.FRAME_BITMAP, first, pack(">I", 40))] = h.blob(b"\1\0")
        self.assertEqual(counts(heap.snapshot(stack)), {"STACK": 1, "Before": 1, "Held": 2})

    def test_missing_and_malformed_closures_are_counted(self):
        heap = h.Heap()
        lost = [0x123450, heap.add(0x999990), heap.add(heap.info(200)),
                heap.add(heap.info(h.ARR_WORDS), 2 ** 64 - 1),
                heap.add(heap.info(h.SMALL_ARRAY), 2 ** 61), heap.add(heap.info(h.STACK), 1, 8, 0),
                heap.add(heap.info(h.RET_SMALL))]
        snapshot = heap.snapshot(heap.constructor("Root", *lost))
        census = report("snapshot census", snapshot)
        self.assertEqual([census[key] for key in ["closures", "bytes", "missing", "malformed"]],
                         [1, 64, 7, 5])
        summary = report("summary", snapshot)
        self.assertIn("malformed, 5 in all", summary["problems"][0]["message"])
        self.assertIn("lacks 2 closures", summary["findings"][0]["message"])
        cli("snapshot", "census", "--strict", "-", stdin=snapshot, status=1)

    def test_overlapping_closures_cannot_outgrow_the_file(self):
        heap = h.Heap()
        n_arrays = 2000
        arrays = [heap.add(heap.info(h.SMALL_ARRAY), 2 * (n_arrays - 1 - i))
                  for i in range(n_arrays)]
        snapshot = heap.snapshot(*arrays)
        self.assertLessEqual(report("snapshot census", snapshot)["bytes"], len(snapshot))

    def test_a_cut_file_gives_the_blocks_before_the_cut(self):
        heap = h.Heap()
        entries = heap.finish(heap.constructor("Kept", h.HEAP_START + h.PAGE))
        blocks = entries[h.request(h.ALL_BLOCKS)]
        entries[h.request(h.ALL_BLOCKS)] = pack(">Q", 2) + blocks[8:] + h.block_bytes(
            0, h.HEAP_START + h.PAGE, bytes(h.PAGE))
        cut = h.join(entries)[:-100]
        self.assertEqual(counts(cut), {"Kept": 1})
        summary = report("summary", cut)
        self.assertEqual((summary["complete"], summary["snapshot"]["missing"]), (False, 1))
        self.assertIn("ends early", summary["problems"][0]["message"])
        self.assertIn("cut off or damaged", cli("summary", "-", stdin=cut[:200], status=1).stderr)

    def test_counts_that_the_file_cannot_hold_and_unknown_entries(self):
        heap = h.Heap()
        entries = heap.finish(heap.constructor("Kept"))
        for snapshot, message in [
                (bytes(4) + b"\xff" * 8 + h.join(entries)[12:], "ends early"),
                (h.join({**entries, h.request(h.NAME, 8): b"\xff" * 20}), "ends early"),
                (h.join({**entries, h.request(22): bytes(9)}), "later than 0.7"),
                (h.join(entries) + b"more", "Other data"),
                (gzip.compress(h.join(entries))[:-4], "compressed data")]:
            self.assertEqual(counts(snapshot), {"Kept": 1})
            self.assertIn(message, report("summary", snapshot)["problems"][0]["message"])

    def test_names_stay_text(self):
        heap = h.Heap()
        snapshot = heap.snapshot(heap.constructor("A\x1b[31m", heap.string("\x1b\0\ud800")))
        for command in ["census", "dominators", "retainers", "inspect"]:
            text = cli("snapshot", command, "-", stdin=snapshot).stdout
            self.assertIn("A\\x1b[31m", text)
            self.assertNotIn("\x1b", text)
