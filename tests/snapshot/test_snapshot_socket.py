"""Taking a snapshot through a program's socket."""
import json
import os
import signal
import subprocess
import threading

import heaps as h
from product import CLI, FIXTURES, ScratchCase, cli, report, rows
from stub import UNAVAILABLE, Hangup, Stub, frame, payload_of, recorded_replies, replies_for
from test_snapshot_decoding import rare_heap

RECORDED = recorded_replies()
EXPECTED = h.expected_census(FIXTURES / "snapshots/known-1.tsv")


def small_heap():
    heap = h.Heap()
    return heap.finish(heap.constructor("Größe", heap.constructor("base:GHC.Show:C:Show"),
                                        heap.constructor("::END_TSO_QUEUE"), heap.string("a")))


class Socket(ScratchCase):
    def setUp(self):
        super().setUp()
        self.output = self.folder / "out/heap.snapshot"
        self.output.parent.mkdir()

    def serve(self, replies, **options):
        (self.folder / "socket").unlink(missing_ok=True)
        return Stub(self.folder / "socket", replies, **options)

    def save(self, replies, *flags, status=0, **options):
        with self.serve(replies, **options) as stub:
            result = cli("snapshot", "save", stub.address, "-o", self.output, *flags, status=status)
        self.check_unharmed(stub, status)
        return stub, result

    def check_unharmed(self, stub, status):
        self.assertEqual((stub.faults, stub.is_paused), ([], False))
        self.assertEqual(list(self.output.parent.iterdir()), [self.output] * (status == 0))

    def test_the_recorded_conversation_gives_the_recorded_heap(self):
        stub, result = self.save(RECORDED, "--json")
        self.assertEqual(h.census_of(rows("snapshot census", self.output)), EXPECTED)
        self.assertEqual(json.loads(result.stdout)["closures"], 42021)
        self.assertEqual(self.output.stat().st_mode & 0o777, 0o600)
        self.assertEqual([h.kind_of(key) for key in stub.requests[:2] + stub.requests[-1:]],
                         [h.VERSION, h.PAUSE, h.RESUME])

        saved = h.split(self.output.read_bytes())
        asked_by_ghc_debug = {key for key in RECORDED
                              if h.kind_of(key) not in (h.PAUSE, h.RESUME, h.BLOCK)}
        self.assertEqual(asked_by_ghc_debug - set(saved), set())
        for key in asked_by_ghc_debug:
            if h.kind_of(key) in (h.FRAME_BITMAP, h.ARGUMENT_BITMAP, h.INFO, h.CLOSURE):
                self.assertEqual(saved[key], payload_of(RECORDED[key]))

    def test_the_same_over_tcp(self):
        with Stub(None, RECORDED) as stub:
            cli("snapshot", "save", stub.address, "-o", self.output)
        self.check_unharmed(stub, 0)
        self.assertEqual(h.census_of(rows("snapshot census", self.output)), EXPECTED)

    def test_a_block_that_is_given_for_only_one_of_its_addresses(self):
        def exact(key, reply):
            is_known = h.kind_of(key) != h.BLOCK or key in RECORDED
            return reply if is_known else frame(status=UNAVAILABLE)
        with self.serve(RECORDED, trouble=exact) as stub:
            cli("snapshot", "save", stub.address, "-o", self.output)
        self.assertEqual(h.census_of(rows("snapshot census", self.output)), EXPECTED)

    def test_names_are_saved_as_ghc_debug_splits_them(self):
        entries = small_heap()
        self.save(replies_for(entries))
        saved = h.split(self.output.read_bytes())
        names = {key: value for key, value in entries.items() if h.kind_of(key) == h.NAME}
        self.assertEqual({key: saved[key] for key in names}, names)

    def test_closures_past_a_first_page_are_saved_where_ghc_debug_looks(self):
        heap = h.Heap()
        heap.bytes(bytes(h.PAGE))
        far = heap.constructor("Far")
        self.save(replies_for(heap.finish(far)))
        saved = h.split(self.output.read_bytes())
        self.assertEqual(saved[h.request(h.BLOCK, far)][-4:], bytes(4))
        self.assertEqual(saved[h.request(h.CLOSURE, far)], h.blob(heap.memory[-16:]))

    def test_nothing_is_asked_that_would_crash_the_program(self):
        """The stub has no name for the dummy function, and no bitmap for the interpreter."""
        entries = rare_heap(h.Heap())
        self.save(replies_for(entries))
        self.assertEqual(rows("snapshot census", self.output),
                         rows("snapshot census", h.join(entries)))

    def test_an_old_stub_gets_no_newer_request(self):
        heap = h.Heap()
        entries = heap.finish(heap.add(heap.info(h.THUNK), 0))
        for length in [4, 8]:
            version = entries[h.request(h.VERSION)][:8] if length == 8 else bytes(4)
            stub, _ = self.save(replies_for({**entries, h.request(h.VERSION): version}))
            self.assertLess(max(map(h.kind_of, stub.requests)), h.SRT)
            self.assertEqual(report("snapshot census", self.output)["closures"], 1)

    def test_a_fork_is_refused_with_the_reason(self):
        stub, result = self.save(replies_for(small_heap()), "--fork", status=2)
        self.assertEqual(stub.requests, [])
        self.assertIn("hangs", result.stderr)

    def test_a_program_that_was_paused_is_resumed(self):
        _, result = self.save(replies_for(small_heap()), is_paused=True)
        self.assertIn("paused already", result.stderr)

    def test_a_closed_connection_is_opened_again_to_resume(self):
        def close(key, reply):
            if h.kind_of(key) == h.NAME:
                raise Hangup
            return reply
        _, result = self.save(replies_for(small_heap()), status=1, trouble=close)
        self.assertIn("closed the connection", result.stderr)

    def interrupt(self, kind, interruption, *flags):
        """Ends a save while half of the reply to a request is still to come."""
        is_reached, may_go_on = threading.Event(), threading.Event()

        def hold_back(key, reply):
            yield reply[:len(reply) // 2]
            if h.kind_of(key) == kind:
                is_reached.set()
                may_go_on.wait(60)
            yield reply[len(reply) // 2:]

        with self.serve(replies_for(small_heap()), trouble=hold_back) as stub:
            with subprocess.Popen([CLI, "snapshot", "save", stub.address, "-o", self.output,
                                   *flags],
                                  stderr=subprocess.PIPE, text=True,
                                  start_new_session=True) as process:
                self.assertTrue(is_reached.wait(60))
                interruption(process)
                errors = process.communicate(timeout=60)[1]
            may_go_on.set()
        self.assertNotEqual(process.returncode, 0)
        self.assertEqual((stub.faults, stub.is_paused), ([], False))
        self.assertFalse(self.output.exists())
        return errors

    def test_a_timeout_leaves_no_request_unanswered(self):
        for kind in [h.VERSION, h.PAUSE, h.ALL_BLOCKS]:
            errors = self.interrupt(kind, lambda _: None, "--timeout", "1")
            self.assertIn("did not answer within 1 second", errors)
            self.assertEqual("will be resumed" in errors, kind != h.VERSION)

    def test_nor_does_a_kill_of_our_whole_process_group(self):
        for kind in [h.VERSION, h.PAUSE, h.ALL_BLOCKS, h.NAME, h.RESUME]:
            self.interrupt(kind, lambda process: os.killpg(process.pid, signal.SIGKILL))

    def test_nor_does_a_signal(self):
        for number in [signal.SIGINT, signal.SIGTERM]:
            self.interrupt(h.PAUSE, lambda process: os.killpg(process.pid, number), "--timeout=1")
            self.assertEqual(list(self.output.parent.iterdir()), [])

    def test_replies_that_make_no_sense(self):
        for kind, nonsense, message in [(h.INFO, frame(b"\xff" * 5), "request 6"),
                                        (h.ROOTS, frame(b"", UNAVAILABLE), "refused"),
                                        (h.VERSION, b"HTTP/1.1 400\r\n", "not ghc-debug")]:
            def garble(key, reply):
                return nonsense if h.kind_of(key) == kind else reply
            _, result = self.save(replies_for(small_heap()), status=1, trouble=garble)
            self.assertIn(message, result.stderr)

    def test_mistakes_are_found_before_the_program_is_paused(self):
        with self.serve({}) as stub:
            cli("snapshot", "save", stub.address, status=2)
            cli("snapshot", "save", stub.address + "x" * 108, "-o", self.output, status=2)
            cli("snapshot", "save", self.folder / "socket", "-o", self.output, status=2)
            cli("snapshot", "save", stub.address, "-o", self.folder / "no/folder", status=1)
        self.assertEqual(stub.requests, [])
        for address, message in [(stub.address, "Nothing listens"),
                                 (f"unix:{self.folder}/none", "withGhcDebug")]:
            self.assertIn(message, cli("snapshot", "save", address, "-o", self.output,
                                       status=1).stderr)
