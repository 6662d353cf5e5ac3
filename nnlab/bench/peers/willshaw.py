"""Willshaw workload. Both peers recall from rows packed 64 to a word."""

import math

import numpy as np
from numba import njit, prange

from common import Job, below, keys, popcount

NETS, ACTIVE = 10, 10


def sizes(job: Job) -> tuple[int, int]:
    n = job.size(1024, 64)
    return n, int(math.log(2) * n * n / ACTIVE**2 + 0.5)


def sparse_patterns(rng: np.random.Generator, n: int, p: int) -> np.ndarray:
    """p rows of distinct unit numbers; a row with a repeat is drawn again."""
    units, todo = np.empty((p, ACTIVE), np.intp), np.arange(p)
    while todo.size:
        units[todo] = fresh = np.sort(rng.integers(n, size=(todo.size, ACTIVE)), axis=1)
        todo = todo[(fresh[:, 1:] == fresh[:, :-1]).any(axis=1)]
    return units


def capacity_numpy(job: Job) -> float:
    rng, (n, p), on = job.rng(), sizes(job), 0
    width = 64 * -(-n // 64)
    for _ in range(NETS):
        x, y = sparse_patterns(rng, n, p).T, sparse_patterns(rng, n, p).T.copy()
        w = np.zeros(n * width, bool)
        for inputs in x:
            w[inputs * width + y] = True
        rows = np.packbits(w).view(np.uint64).reshape(n, -1)
        out = rows.take(x[0], axis=0)
        for inputs in x[1:]:
            out &= rows.take(inputs, axis=0)
        on += int(np.bitwise_count(out).sum())
    return on / (NETS * p) - ACTIVE


@njit(parallel=True)
def count_outputs(streams: np.ndarray, n: int, p: int) -> int:
    words, on = (n + 63) // 64, 0
    for net in prange(len(streams)):
        units, last_used, drawn = np.empty((2 * p, ACTIVE), np.uint32), np.full(n, -1, np.int32), 0
        for pattern in range(2 * p):
            found = 0
            while found < ACTIVE:
                unit, drawn = below(streams[net], drawn, n), drawn + 1
                if last_used[unit] != pattern:
                    last_used[unit], units[pattern, found] = pattern, unit
                    found += 1
        w = np.zeros((n, words), np.uint64)
        for pair in range(p):
            for j in range(ACTIVE):
                word, bit = units[p + pair, j] >> 6, np.uint64(1) << np.uint64(units[p + pair, j] & 63)
                for i in range(ACTIVE):
                    w[units[pair, i], np.uint64(word)] |= bit
        for pair in range(p):
            for k in range(words):
                out = w[units[pair, 0], k]
                for i in range(1, ACTIVE):
                    out &= w[units[pair, i], k]
                on += popcount(out)
    return on


def capacity_numba(job: Job) -> float:
    n, p = sizes(job)
    return count_outputs(keys(job.rng(), NETS), n, p) / (NETS * p) - ACTIVE
