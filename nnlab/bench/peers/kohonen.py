"""Kohonen map of the digit images."""

from functools import cache

import numpy as np
from numba import njit

from common import FAST, PROJECT, Job

STEPS, INPUTS = 20000, 64
NEGLIGIBLE = 1e-20  # a pull this small cannot change a float64 weight of these inputs' size


@cache
def digits() -> np.ndarray:
    lines = (PROJECT / "images" / "digits_32x32.csv").read_text().split()[1:]
    ink = np.array([[pixel == "1" for pixel in line.split(",")[2].strip('"')] for line in lines])
    return (ink.reshape(-1, 8, 4, 8, 4).sum(axis=(2, 4)).reshape(-1, INPUTS) + 1) / 18


def start(job: Job) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Data, weights [row, column, input], and each step's case, rate and width."""
    rng, data, side = job.rng(), digits(), max(2, int(20 * job.scale**0.5 + 0.5))
    w, cases = rng.random((side, side, INPUTS)), rng.integers(len(data), size=STEPS)
    return data, w, cases, np.geomspace(0.5, 0.01, STEPS), np.geomspace(side / 2, 0.5, STEPS)


def quantisation_error(data: np.ndarray, w: np.ndarray) -> float:
    w = w.reshape(-1, INPUTS)
    winners = ((w * w).sum(axis=1) - 2 * data @ w.T).argmin(axis=1)
    return np.linalg.norm(data - w[winners], axis=1).mean()


def map_numpy(job: Job) -> float:
    data, w, cases, rates, widths = start(job)
    side = len(w)
    w = w.reshape(-1, INPUTS).T.copy()
    gap, squares = np.empty_like(w), (np.arange(side)[:, None] - np.arange(side)) ** 2.0
    bells = np.exp(-squares[0] / (2 * widths[:, None] ** 2))
    bells[bells < NEGLIGIBLE] = 0  # keeps slow subnormal numbers out
    apart = np.sqrt(squares).astype(int)
    for x, rate, bell in zip(data[cases, :, None], rates, bells, strict=True):
        np.subtract(x, w, out=gap)
        row, column = divmod(np.einsum("ij,ij->j", gap, gap).argmin(), side)
        gap *= (rate * bell[apart[row], None] * bell[apart[column]]).ravel()
        w += gap
    return quantisation_error(data, w.T)


def map_minisom(job: Job) -> float:
    from minisom import MiniSom

    data, w, cases, rates, widths = start(job)
    som = MiniSom(len(w), len(w), INPUTS, decay_function=lambda _rate, t, _steps: rates[t])
    som._sigma_decay_function = lambda _width, t, _steps: widths[t]  # the constructor takes only named ones
    som.get_weights()[:] = w
    som.train(data[cases], STEPS)
    return som.quantization_error(data)


@njit(**FAST)
def train(data: np.ndarray, w: np.ndarray, cases: np.ndarray, rates: np.ndarray, widths: np.ndarray) -> None:
    """One pass over the weights per step: it applies the previous update and finds the next winner."""
    side = len(w)
    flat, bell, rate, last, row, column = w.reshape(-1), np.zeros(side), 0.0, data[0], 0, 0
    for t in range(STEPS + 1):
        x, best, winner = data[cases[min(t, STEPS - 1)]], np.inf, 0
        for r in range(side):
            row_pull = rate * bell[abs(r - row)]
            for c in range(side):
                pull, distance, at = row_pull * bell[abs(c - column)], 0.0, np.uint64((r * side + c) * INPUTS)
                if pull > NEGLIGIBLE:
                    for i in range(np.uint64(INPUTS)):
                        flat[at + i] = weight = flat[at + i] + pull * (last[i] - flat[at + i])
                        distance += (x[i] - weight) ** 2
                else:
                    for i in range(np.uint64(INPUTS)):
                        distance += (x[i] - flat[at + i]) ** 2
                if distance < best:
                    best, winner = distance, r * side + c
        if t < STEPS:
            (row, column), rate, last = divmod(winner, side), rates[t], x
            for d in range(side):
                bell[d] = np.exp(max(-d * d / (2 * widths[t] ** 2), -100.0))


def map_numba(job: Job) -> float:
    data, w, *schedule = start(job)
    train(data, w, *schedule)
    return quantisation_error(data, w)
