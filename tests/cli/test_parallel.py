"""Logs of many batches, on all cores. It is also the suite of the ThreadSanitizer build."""
import gzip

from logs import GLOBAL, block, census, collection, heap_begin, log, marker, run, sample, stop
from product import ScratchCase, cli, report

N_BLOCKS = 24


def busy_log():
    def part(start):
        times = range(start, start + 10**6, 200)
        return (block(start // 10**6 % 2, *[run(t, t % 7) + stop(t + 90, t % 7) for t in times],
                      collection(start + 999950, start + 999990), marker(start + 999995, "m"))
                + block(GLOBAL, *[sample(t, range(1, t % 31)) for t in times],
                        census(start + 999999, {f"T{n}": n + 1 for n in range(2000)})))
    return log(block(GLOBAL, heap_begin(4)), *[part(i * 10**6) for i in range(N_BLOCKS)])


class Parallel(ScratchCase):
    def test_plain_packed_piped_and_compared(self):
        data = busy_log()
        path = self.write("plain", data)
        for source in [path, self.write("packed", gzip.compress(data, 1)), data]:
            summary = report("summary", source)
            self.assertEqual([summary["time"]["samples"], summary["heap"]["censuses"],
                              summary["gc"]["collections"]], [5000 * N_BLOCKS, N_BLOCKS, N_BLOCKS])
        self.assertEqual(cli("events", "--kind=USER_MARKER", path).stdout.count("\n"), N_BLOCKS)
        totals = report("diff", path, self.write("cut", data[:len(data) // 2 + 9999]))["totals"]
        self.assertIn((N_BLOCKS // 2, N_BLOCKS), [(row["before"], row["after"]) for row in totals])
