"""Runs a command behind a slow link: slow_link.py MEGABITS ROUND_TRIP_MS COMMAND..."""
import os
import queue
import subprocess
import sys
import threading
import time

bytes_per_second = float(sys.argv[1]) * 1e6 / 8
one_way_seconds = float(sys.argv[2]) / 2000


def carry(source, sink):
    """Each piece waits for the wire to be free, and then travels."""
    under_way = queue.Queue()

    def deliver():
        for due, piece in iter(under_way.get, None):
            time.sleep(max(0, due - time.monotonic()))
            sink.write(piece)
            sink.flush()
        sink.close()

    threading.Thread(target=deliver, daemon=True).start()
    free_at = 0
    while piece := os.read(source.fileno(), 16384):
        free_at = max(free_at, time.monotonic()) + len(piece) / bytes_per_second
        under_way.put((free_at + one_way_seconds, piece))
    under_way.put(None)


child = subprocess.Popen(sys.argv[3:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
threading.Thread(target=carry, args=(sys.stdin, child.stdin), daemon=True).start()
carry(child.stdout, sys.stdout.buffer)
os._exit(child.wait())
