"""Hopfield workloads. NumPy's float32 holds only exact integers here."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numba import get_num_threads, njit, prange

from common import Job, below, draw, keys, popcount, shuffle, uniform

MAX_SWEEPS = 50
LOADS, CAPACITY_NETS = np.linspace(0.04, 0.22, 10), 10
LESION_NETS, LEVELS, STORED, NOISE = 100, 21, 5, 4

# (generator, units, patterns, flip rate of each cue) -> overlap of each cue after settling in one new net.
# Cue c is made from pattern c mod p.
Recall = Callable[[np.random.Generator, int, int, np.ndarray], np.ndarray]


def capacity_sizes(job: Job) -> tuple[int, list[int]]:
    """Units, and patterns at each load."""
    n = job.size(400, 25)
    return n, [int(load * n + 0.5) for load in LOADS]


def noise(recall: Recall, job: Job) -> float:
    rates = np.repeat(np.linspace(0, 1, 21), 300)
    return np.mean(recall(job.rng(), job.size(256, 25), 5, rates) == 1)


def large(recall: Recall, job: Job) -> float:
    return recall(job.rng(), job.size(4096, 25), job.size(300), np.full(100, 0.1)).mean()


def recall_numpy(rng: np.random.Generator, n: int, p: int, rates: np.ndarray) -> np.ndarray:
    """All cues at once. BLAS gives the fields of a block of picks, corrected pick by pick."""
    patterns = (2 * rng.integers(2, size=(n, p), dtype=np.int8) - 1).astype(np.float32)
    w = patterns @ patterns.T.copy()
    np.fill_diagonal(w, 0)
    targets = patterns.take(np.arange(len(rates)) % p, axis=1)
    a = np.copysign(1, rng.random(targets.shape, np.float32) - rates.astype(np.float32)) * targets
    overlaps, cue = np.empty(len(rates)), np.arange(len(rates))
    for _ in range(MAX_SWEEPS):
        for block in np.array_split(rng.permutation(n), -(-n // 32)):
            rows, old = w[block], a[block]
            u, inner, change = rows @ a + 0.5, rows.take(block, axis=1), np.zeros_like(old)  # 0.5: ties give +1
            for k in range(len(block)):
                np.subtract(np.sign(u[k] + inner[k, :k] @ change[:k]), old[k], out=change[k])
            a[block] = old + change
        overlaps[cue] = np.einsum("nc,nc->c", a, targets) / n
        live = ((w @ a >= 0) != (a > 0)).any(axis=0)
        if not live.any():
            break
        cue, a, targets = cue[live], a.compress(live, axis=1), targets.compress(live, axis=1)
    return overlaps


def capacity_numpy(job: Job) -> float:
    """All loads, nets and cues at once. Few units flip per sweep, so fields are updated only where one does."""
    rng, (n, counts) = job.rng(), capacity_sizes(job)
    stored = np.repeat(counts, CAPACITY_NETS)
    net, ends = np.repeat(np.arange(len(stored)), stored), stored.cumsum()
    targets = 2 * rng.integers(2, size=(len(net), n), dtype=np.int8) - 1
    a = np.where(rng.random(targets.shape, np.float32) < 0.1, -targets, targets)
    w, u = np.empty((len(stored), n, n), np.int16), np.empty(a.shape, np.int16)
    for k, cues in enumerate(map(slice, ends - stored, ends)):
        patterns = targets[cues].astype(np.float32)
        weights = patterns.T.copy() @ patterns
        np.fill_diagonal(weights, 0)
        w[k], u[cues] = 2 * weights, a[cues].astype(np.float32) @ weights  # a flip changes a state by 2
    final, run = a.copy(), np.arange(len(a))
    for _ in range(MAX_SWEEPS):
        live = ((u ^ a) < 0).any(axis=1)  # the sign bits differ, so ties give +1
        if not live.any():
            break
        a, u, net, run = a[live], u[live], net[live], run[live]
        for i in rng.permutation(n).tolist():
            if (flips := ((u[:, i] ^ a[:, i]) < 0).nonzero()[0]).size:
                a[flips, i] = new = -a[flips, i]
                u[flips] += new[:, None] * w[net[flips], i]
        final[run] = a
    return np.mean(np.add.reduceat((final * targets).mean(axis=1), ends - stored) / stored)


def lesion_numpy(job: Job) -> float:
    """All nets, levels and cues at once, with fields updated only where a unit flips."""
    rng, k = job.rng(), job.size(10)
    n = 10 * k
    stored = (np.arange(n) // k == np.arange(STORED)[:, None]).astype(np.int8)
    patterns = np.empty((LESION_NETS, STORED + NOISE, n), np.float32)
    patterns[:, :STORED] = stored
    patterns[:, STORED:] = rng.permuted(np.tile(stored[0], (LESION_NETS, NOISE, 1)), axis=2)
    sent = ((2 * patterns - 1).transpose(0, 2, 1) @ patterns).astype(np.int8)  # [net, sender, receiver]
    rank, off_diagonal = np.full(sent.shape, -1, np.int32), ~np.eye(n, dtype=bool)
    rank[:, off_diagonal] = [rng.permutation(n * (n - 1)) for _ in range(LESION_NETS)]
    cuts = [(level * n * (n - 1) + 10) // 20 for level in range(LEVELS)]
    sent = np.concatenate([sent * (rank >= cut) for cut in cuts])
    u = sent.reshape(-1, 10, k, n)[:, :STORED].sum(axis=2, dtype=np.int16).reshape(-1, n)
    start = np.tile(stored, (len(sent), 1))
    final = start.copy()
    a, run = start.copy(), np.arange(len(start))
    for _ in range(MAX_SWEEPS):
        live = ((u > 0) != a).any(axis=1)
        if not live.any():
            break
        a, u, run = a[live], u[live], run[live]
        for i in rng.permutation(n):
            change = (u[:, i] > 0) - a[:, i]
            if (flips := change.nonzero()[0]).size:
                a[:, i] += change
                u[flips] += change[flips, None] * sent[run[flips] // STORED, i]
        final[run] = a
    return np.count_nonzero(final != start) / len(start)


@njit
def sweep_orders(key: np.uint64, n: int) -> np.ndarray:
    orders = np.empty((MAX_SWEEPS, n), np.uint32)
    for sweep in range(MAX_SWEEPS):
        for i in range(n):
            orders[sweep, i] = i
        shuffle(orders[sweep], draw(key, sweep))
    return orders


@njit
def settle(sent: np.ndarray, a: np.ndarray, u: np.ndarray, orders: np.ndarray, off: int) -> None:
    """Keeps the fields u up to date. off = -1 is the lab's convention, off = 0 Griffioen's."""
    for sweep in range(MAX_SWEEPS):
        unstable = False
        for i in range(len(a)):
            unstable |= (u[i] > off) != (a[i] > 0)
        if not unstable:
            return
        for i in orders[sweep]:
            if (u[i] > off) != (a[i] > 0):
                change = 1 + off - 2 * a[i]
                a[i] += change
                for j in range(len(a)):
                    u[j] += change * sent[i, j]


@njit(parallel=True)
def store(key: np.uint64, p: int, w: np.ndarray) -> np.ndarray:
    """Fills w from p random patterns and returns these, 64 to a word."""
    n, words = len(w), (p + 63) // 64
    bits = np.empty((words, n), np.uint64)
    for k in range(words):
        for i in range(n):
            bits[k, i] = draw(key, k * n + i) & (~np.uint64(0) >> np.uint64(max(0, 64 * k + 64 - p)))
    for i in prange(n):
        row = w[i]
        for j in range(n):
            row[j] = p
        for k in range(words):
            mine, others = bits[k, i], bits[k]
            for j in range(n):
                row[j] -= 2 * popcount(mine ^ others[j])
        row[i] = 0
    return bits


@njit
def fields(w: np.ndarray, a: np.ndarray, u: np.ndarray) -> None:
    """u = a w, four rows of w at a time so that each state is loaded once for the four."""
    n = len(w)
    for first in range(0, n, 4):
        i = min(first, n - 4)
        for c in range(len(a)):
            s0 = s1 = s2 = s3 = np.int32(0)
            for j in range(n):
                s0, s1 = np.int32(s0 + w[i, j] * a[c, j]), np.int32(s1 + w[i + 1, j] * a[c, j])
                s2, s3 = np.int32(s2 + w[i + 2, j] * a[c, j]), np.int32(s3 + w[i + 3, j] * a[c, j])
            u[c, i], u[c, i + 1], u[c, i + 2], u[c, i + 3] = s0, s1, s2, s3


@njit(parallel=True)
def retrieve(
    key: np.uint64, w: np.ndarray, bits: np.ndarray, p: int, rates: np.ndarray, orders: np.ndarray, tiles: int
) -> np.ndarray:
    n, overlaps = len(w), np.empty(len(rates))
    for tile in prange(tiles):
        first, count = tile * len(rates) // tiles, (tile + 1) * len(rates) // tiles - tile * len(rates) // tiles
        target, a, u = np.empty((count, n), np.int8), np.empty((count, n), np.int16), np.empty((count, n), np.int32)
        for c in range(count):
            word, shift, rate = bits[(first + c) % p // 64], np.uint64((first + c) % p % 64), rates[first + c]
            for i in range(n):
                target[c, i] = 1 if (word[i] >> shift) & np.uint64(1) else -1
                a[c, i] = -target[c, i] if uniform(key, (first + c) * n + i) < rate else target[c, i]
        fields(w, a, u)
        for c in range(count):
            settle(w, a[c], u[c], orders, -1)
            agree = 0
            for i in range(n):
                agree += a[c, i] * target[c, i]
            overlaps[first + c] = agree / n
    return overlaps


def recall_numba(rng: np.random.Generator, n: int, p: int, rates: np.ndarray, nets: int = 1) -> np.ndarray:
    w, threads, overlaps = np.empty((n, n), np.int16), get_num_threads(), []
    orders, tiles = sweep_orders(keys(rng, 1)[0], n), threads * -(-len(rates) // (64 * threads))
    for _ in range(nets):
        pattern_key, cue_key = keys(rng, 2)
        overlaps.append(retrieve(cue_key, w, store(pattern_key, p, w), p, rates, orders, tiles))
    return np.array(overlaps)


def capacity_numba(job: Job) -> float:
    rng, (n, counts) = job.rng(), capacity_sizes(job)
    return np.mean([recall_numba(rng, n, p, np.full(p, 0.1), CAPACITY_NETS).mean() for p in counts])


@njit
def lesion_net(key: np.uint64, k: int, orders: np.ndarray) -> int:
    n = 10 * k
    sent, a, u = np.zeros((n, n), np.int8), np.empty(n, np.int8), np.empty(n, np.int16)
    units, links = np.arange(n), np.empty(n * (n - 1), np.uint32)
    for pattern in range(STORED + NOISE):
        if pattern >= STORED:
            shuffle(units, draw(key, pattern))
        a[:] = 0
        for i in units[pattern * k : (pattern + 1) * k]:
            a[i] = 1
        for j in range(n):
            sign = 2 * a[j] - 1
            for i in range(n):
                sent[j, i] += sign * a[i]
    for j in range(n):
        sent[j, j] = 0
        for i in range(n - 1):
            links[j * (n - 1) + i] = j * n + i + (i >= j)
    flat, link_key, cut, distance = sent.reshape(-1), draw(key, 0), 0, 0
    for level in range(LEVELS):
        while cut < (level * len(links) + 10) // 20:
            pick = cut + below(link_key, cut, len(links) - cut)
            flat[links[pick]], links[pick] = 0, links[cut]
            cut += 1
        for pattern in range(STORED):
            a[:], u[:] = 0, 0
            for j in range(pattern * k, (pattern + 1) * k):
                a[j] = 1
                for i in range(n):
                    u[i] += sent[j, i]
            settle(sent, a, u, orders, 0)
            for i in range(n):
                distance += a[i] != (pattern * k <= i < (pattern + 1) * k)
    return distance


@njit(parallel=True)
def lesion_nets(key: np.uint64, k: int) -> int:
    orders, distance = sweep_orders(draw(key, LESION_NETS), 10 * k), 0
    for net in prange(LESION_NETS):
        distance += lesion_net(draw(key, net), k, orders)
    return distance


def lesion_numba(job: Job) -> float:
    return lesion_nets(keys(job.rng(), 1)[0], job.size(10)) / (LESION_NETS * LEVELS * STORED)


noise_numpy, noise_numba = partial(noise, recall_numpy), partial(noise, recall_numba)
large_numpy, large_numba = partial(large, recall_numpy), partial(large, recall_numba)
