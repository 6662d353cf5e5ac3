"""MacGregor network. All three peers take the same exponential step."""

from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numba import njit

from common import FAST, Job, draw, exp, keys, uniform

STEPS, CONNECTIVITY, DRIVE = 2000, 0.1, (0.02, 0.05)
LEAK, KEEP_K, JUMP_K = 1 / 7, 1 - 1 / 13, 0.35
# AMPA, NMDA, GABA-a, GABA-b. Being linear, a receptor's gain can go with its N.
RISE, DECAY, GAIN = np.array([[3, 20, 2, 360], [9, 50, 6, 2240], [1, 0.1, 1, 0.01]])
PEAK = RISE * DECAY * np.log(DECAY / RISE) / (DECAY - RISE)
NORM = GAIN / (np.exp(-PEAK / DECAY) - np.exp(-PEAK / RISE))
KEEP_X, KEEP_Y = np.exp(-1 / DECAY), np.exp(-1 / RISE)


def sizes(job: Job) -> tuple[int, int, float, float]:
    """Units, excitatory units, and the largest excitatory and inhibitory weight."""
    n = job.size(1000, 10)
    return n, 4 * n // 5, 1 / n, 20 / n


def network_numpy(job: Job) -> float:
    rng, (n, excitatory, top_ex, top_in) = job.rng(), sizes(job)
    w = rng.random((n, n))  # [sender, receiver]; a draw below CONNECTIVITY is itself uniform
    w *= w < CONNECTIVITY
    w *= np.where(np.arange(n) < excitatory, top_ex, top_in)[:, None] / CONNECTIVITY
    np.fill_diagonal(w, 0)
    drive, e, g_k, fired, spikes = rng.uniform(*DRIVE, n), np.zeros(n), np.zeros(n), np.arange(0), 0
    traces = np.zeros((2, 4, n))  # [tract, x and y of its two receptors, unit]
    keep = np.c_[KEEP_X, KEEP_Y].reshape(2, 4, 1).repeat(n, axis=2)
    norm = np.c_[NORM, -NORM].ravel()
    to_totals = np.array([norm, norm * np.repeat([7, -1], 4)])  # the receptors' part of G and of D
    tract, base = np.eye(2)[:, (np.arange(n) >= excitatory).astype(int)], np.array([LEAK + drive, 7 * drive])
    for _ in range(STEPS):
        traces *= keep
        traces += (tract[:, fired] @ w[fired])[:, None]
        g_k *= KEEP_K
        g_k[fired] += JUMP_K
        e[fired] = 0
        g, d = to_totals @ traces.reshape(8, n) + base
        g += g_k
        rest = (d - g_k) / g
        e = rest + (e - rest) * np.exp(-g)
        fired = (e >= 1).nonzero()[0]
        spikes += len(fired)
    return 1000 * spikes / (n * STEPS)


@cache
def build_brian2(job: Job) -> tuple[Any, Any, TemporaryDirectory]:
    """Compiles a C++ standalone program, Brian2's fastest mode. Each run of it draws the network afresh."""
    import brian2 as b2

    n, excitatory, top_ex, top_in = sizes(job)
    b2.set_device("cpp_standalone", build_on_run=False)
    b2.defaultclock.dt = 1 * b2.ms
    b2.seed(job.seed)
    names = ["v", "g_k", "drive", "spiked", "in0", "in1"] + [f"{xy}{r}" for xy in "xy" for r in range(4)]
    units = b2.NeuronGroup(n, "\n".join(f"{name} : 1" for name in names), threshold="v >= 1", reset="v = 0; spiked = 1")
    units.drive = f"{DRIVE[0]} + {DRIVE[1] - DRIVE[0]} * rand()"
    step = [f"x{r} = x{r} * {KEEP_X[r]} + in{r // 2}; y{r} = y{r} * {KEEP_Y[r]} + in{r // 2}" for r in range(4)]
    g = [f"{NORM[r]} * (x{r} - y{r})" for r in range(4)]
    step += [
        f"g_ex = drive + {g[0]} + {g[1]}; g_i = {g[2]} + {g[3]}; g_k = {KEEP_K} * g_k + {JUMP_K} * spiked",
        f"total = {LEAK} + g_k + g_ex + g_i; rest = (7 * g_ex - g_k - g_i) / total",
        "v = rest + (v - rest) * exp(-total); in0 = 0; in1 = 0; spiked = 0",
    ]
    units.run_regularly("\n".join(step))
    monitor = b2.SpikeMonitor(units, record=False)
    network = b2.Network(units, monitor)
    for tract, (first, end, top) in enumerate([(0, excitatory, top_ex), (excitatory, n, top_in)]):
        synapses = b2.Synapses(units[first:end], units, "w : 1", on_pre=f"in{tract}_post += w")
        synapses.connect(j=f"k for k in sample({n}, p={CONNECTIVITY}) if k != i + {first}")
        synapses.w = f"{top} * rand()"
        network.add(synapses)
    network.run(STEPS * b2.ms, namespace={})
    folder = TemporaryDirectory()
    b2.device.build(directory=folder.name, run=False, with_output=False)
    return b2.device, (monitor, network), folder


def network_brian2(job: Job) -> float:
    device, (monitor, _network), _folder = build_brian2(job)
    device.run(with_output=False)
    return 1000 * int(monitor.num_spikes) / (sizes(job)[0] * STEPS)


@njit(**FAST)
def simulate(key: np.uint64, drive: np.ndarray, excitatory: int, top_ex: float, top_in: float) -> int:
    n = len(drive)
    starts, room = np.zeros(n + 1, np.uint64), int(CONNECTIVITY * n * n) + 10 * n
    receivers, weights, links, weight_key = np.empty(room, np.uint32), np.empty(room), 0, draw(key, 0)
    for j in range(n):  # sparse rows, drawn by geometric gaps
        i, gap_key = -1, draw(key, j + 1)
        while i < n:
            i += 1 + int(np.log(1 - uniform(gap_key, i + 1)) / np.log(1 - CONNECTIVITY))
            if i < n and i != j:
                receivers[links] = i
                weights[links] = uniform(weight_key, links) * (top_ex if j < excitatory else top_in)
                links += 1
        starts[j + 1] = links
    e, g_k, arriving, g, spikes = np.zeros(n), np.zeros(n), np.zeros((2, n)), np.empty((2, n)), 0
    x, y = np.zeros((4, n)), np.zeros((4, n))
    for _ in range(STEPS):
        for r in (0, 2):
            x0, y0, x1, y1, new, total = x[r], y[r], x[r + 1], y[r + 1], arriving[r // 2], g[r // 2]
            kx0, ky0, n0, kx1, ky1, n1 = KEEP_X[r], KEEP_Y[r], NORM[r], KEEP_X[r + 1], KEEP_Y[r + 1], NORM[r + 1]
            for i in range(n):
                a, b, c, d = x0[i] * kx0 + new[i], y0[i] * ky0 + new[i], x1[i] * kx1 + new[i], y1[i] * ky1 + new[i]
                x0[i], y0[i], x1[i], y1[i], new[i], total[i] = a, b, c, d, 0.0, n0 * (a - b) + n1 * (c - d)
        for i in range(n):
            g_ex, g_down = drive[i] + g[0, i], g_k[i] + g[1, i]
            rest = (7 * g_ex - g_down) / (LEAK + g_ex + g_down)
            e[i] = rest + (e[i] - rest) * exp(-(LEAK + g_ex + g_down))
            g_k[i] *= KEEP_K
        for j in range(n):
            if e[j] >= 1:
                e[j], g_k[j], spikes, tract = 0.0, g_k[j] + JUMP_K, spikes + 1, np.uint64(j >= excitatory)
                for link in range(starts[j], starts[j + 1]):
                    arriving[tract, receivers[link]] += weights[link]
    return spikes


def network_numba(job: Job) -> float:
    rng, (n, *rest) = job.rng(), sizes(job)
    return 1000 * simulate(keys(rng, 1)[0], rng.uniform(*DRIVE, n), *rest) / (n * STEPS)
