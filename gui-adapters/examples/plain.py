#!/usr/bin/env python3
"""A bot for proto=plain. It reads heap sizes, and prints a heap's index and how many to take."""

import sys

for line in sys.stdin:
    heaps = [int(size) for size in line.split()]
    # Without flush=True the answer stays in a buffer, and the manager waits in vain.
    print(heaps.index(max(heaps)), max(heaps), flush=True)
