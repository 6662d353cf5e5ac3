"""Backpropagation workloads on the wages data."""

import warnings
from functools import cache

import numpy as np
from numba import njit, prange
from scipy.special import expit, logit

from common import FAST, PROJECT, Job, draw, exp, keys, shuffle

EPOCHS, TEST_EVERY, RATE, SEEDS = 200, 20, 0.1, 4
INPUTS = 11  # ten columns and the constant 1


@cache
def wages() -> tuple[np.ndarray, np.ndarray]:
    table = np.loadtxt(PROJECT / "data" / "wages_cps1985.csv", delimiter=",", skiprows=1)
    table /= table.max(axis=0)
    return np.c_[np.delete(table, 5, axis=1), np.ones(len(table))], table[:, 5]


def split(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, int]:
    """Shuffled inputs and targets, and how many of them, from the start, are for training."""
    x, t = wages()
    order = rng.permutation(len(t))
    return x[order], t[order], 3 * len(t) // 4


def online_start(job: Job, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Hidden weights [input, unit], and output weights with the bias last."""
    hidden = job.size(100)
    return rng.uniform(-0.5, 0.5, (INPUTS, hidden)), rng.uniform(-0.5, 0.5, hidden + 1)


def online_numpy(job: Job) -> float:
    rng = job.rng()
    (x, t, train), (w, v) = split(rng), online_start(job, rng)
    v, bias, cases = v[:-1], float(v[-1]), list(zip(x, x[:, :, None], t.tolist(), strict=True))
    for epoch in range(EPOCHS + 1):
        for case in rng.permutation(train).tolist() if epoch else ():
            row, column, target = cases[case]
            h = expit(row.dot(w))
            y = float(expit(h.dot(v) + bias))
            step = RATE * (target - y) * y * (1 - y)
            change = step * h
            w += column.dot((change * (1 - h) * v)[None])
            v += change
            bias += step
        if epoch % TEST_EVERY == 0:
            error = np.sqrt(np.mean((t - expit(expit(x @ w) @ v + bias)) ** 2))
    return error


def online_sklearn(job: Job) -> float:
    """MLPRegressor's output unit is linear, so the logistic's tangent at the mean target stands in for it."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor

    rng = job.rng()
    (x, t, train), (w, v) = split(rng), online_start(job, rng)
    slope = t.mean() * (1 - t.mean())
    x, t = x[:, :-1], logit(t.mean()) + (t - t.mean()) / slope
    net = MLPRegressor(
        hidden_layer_sizes=w.shape[1], activation="logistic", solver="sgd", batch_size=1, momentum=0, alpha=0,
        nesterovs_momentum=False, learning_rate_init=RATE * slope**2, max_iter=TEST_EVERY, warm_start=True,
        n_iter_no_change=EPOCHS, random_state=np.random.RandomState(job.seed),
    )  # fmt: skip
    net.partial_fit(x[:1], t[:1])  # creates the weights, to be replaced
    net.coefs_, net.intercepts_ = [w[:-1], v[:-1, None]], [w[-1], v[-1:]]
    for epoch in range(0, EPOCHS + 1, TEST_EVERY):
        if epoch:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                net.fit(x[:train], t[:train])
        error = slope * np.sqrt(np.mean((t - net.predict(x)) ** 2))
    return error


@njit(**FAST)
def upsweep(x: np.ndarray, w: np.ndarray, v: np.ndarray, h: np.ndarray) -> float:
    for j in range(len(h)):
        u = 0.0
        for i in range(INPUTS):
            u += x[i] * w[i, j]
        h[j] = u
    total = v[len(h)]
    for j in range(len(h)):
        h[j] = 1 / (1 + exp(-h[j]))
        total += h[j] * v[j]
    return 1 / (1 + np.exp(-total))


@njit(**FAST)
def train_online(key: np.uint64, x: np.ndarray, t: np.ndarray, train: int, w: np.ndarray, v: np.ndarray) -> float:
    order, h, error = np.arange(train), np.empty(w.shape[1]), 0.0
    for epoch in range(EPOCHS + 1):
        shuffle(order, draw(key, epoch))
        for case in order[: train if epoch else 0]:
            y = upsweep(x[case], w, v, h)
            step = RATE * (t[case] - y) * y * (1 - y)
            for j in range(len(h)):
                change = step * h[j]
                h[j] = change * (1 - h[j]) * v[j]
                v[j] += change
            v[len(h)] += step
            for i in range(INPUTS):
                sender = x[case, i]
                if sender != 0:
                    for j in range(len(h)):
                        w[i, j] += sender * h[j]
        if epoch % TEST_EVERY == 0:
            error = 0.0
            for case in range(len(t)):
                error += (t[case] - upsweep(x[case], w, v, h)) ** 2
    return np.sqrt(error / len(t))


def online_numba(job: Job) -> float:
    rng = job.rng()
    return train_online(keys(rng, 1)[0], *split(rng), *online_start(job, rng))


def grid_start(job: Job, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, int, np.ndarray, np.ndarray]:
    """Inputs and targets per seed, training cases, weights [seed, input, rate], and the rates."""
    x, t, train = zip(*(split(rng) for _ in range(SEEDS)), strict=True)
    rates = np.geomspace(0.01, 1.28, job.size(8, 2))
    return np.array(x), np.array(t), train[0], rng.uniform(-0.5, 0.5, (SEEDS, INPUTS, 1)).repeat(len(rates), 2), rates


def grid_error(x: np.ndarray, t: np.ndarray, w: np.ndarray) -> float:
    return np.sqrt(np.mean((t[:, :, None] - expit(x @ w)) ** 2, axis=1)).mean()


def grid_numpy(job: Job) -> float:
    rng, seeds = job.rng(), np.arange(SEEDS)
    x, t, train, w, rates = grid_start(job, rng)
    rates = np.tile(rates, (SEEDS, 1, 1))
    for _ in range(EPOCHS):
        order = rng.permuted(np.tile(np.arange(train), (SEEDS, 1)), axis=1).T
        rows, targets = x[seeds, order][:, :, None], t[seeds, order][:, :, None, None].repeat(w.shape[2], 3)
        for row, column, target in zip(rows, rows.swapaxes(2, 3), targets, strict=True):
            y = expit(row @ w)
            w += column * (rates * (target - y) * (y - y * y))
    return grid_error(x, t, w)


@njit(parallel=True, **FAST)
def train_grid(key: np.uint64, x: np.ndarray, t: np.ndarray, train: int, w: np.ndarray, rates: np.ndarray) -> None:
    for seed in prange(SEEDS):
        order, mine, step = np.arange(train), w[seed].copy(), np.empty(len(rates))
        for epoch in range(EPOCHS):
            shuffle(order, draw(key, seed * EPOCHS + epoch))
            for case in order:
                row, target = x[seed, case], t[seed, case]
                for r in range(len(rates)):
                    u = 0.0
                    for i in range(INPUTS):
                        u += row[i] * mine[i, r]
                    y = 1 / (1 + exp(-u))
                    step[r] = rates[r] * (target - y) * y * (1 - y)
                for i in range(INPUTS):
                    sender = row[i]
                    for r in range(len(rates)):
                        mine[i, r] += sender * step[r]
        for i in range(INPUTS):
            for r in range(len(rates)):
                w[seed, i, r] = mine[i, r]


def grid_numba(job: Job) -> float:
    rng = job.rng()
    x, t, train, w, rates = grid_start(job, rng)
    train_grid(keys(rng, 1)[0], x, t, train, w, rates)
    return grid_error(x, t, w)
