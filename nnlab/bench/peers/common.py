"""What the workloads share: their settings, and small building blocks for Numba loops."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

PROJECT = Path(__file__).resolve().parents[3]
# Reordered sums and fused multiply-add let LLVM vectorise; everything stays float64.
FAST = {"fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}
TAYLOR = tuple(1 / math.factorial(k) for k in range(13, -1, -1))


@dataclass(frozen=True)
class Job:
    seed: int
    scale: float

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def size(self, base: float, least: int = 1) -> int:
        return max(least, int(base * self.scale + 0.5))


def keys(rng: np.random.Generator, count: int) -> np.ndarray:
    """Keys of independent streams for `draw`."""
    return rng.integers(2**64, size=count, dtype=np.uint64)


@njit
def draw(key: np.uint64, index: int) -> np.uint64:
    """Output `index` of a SplitMix64 stream. It has no state, so threads can share a key."""
    z = key + np.uint64(index) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@njit
def uniform(key: np.uint64, index: int) -> float:
    return np.int64(draw(key, index) >> np.uint64(11)) * 2.0**-53


@njit
def below(key: np.uint64, index: int, bound: int) -> np.int64:
    return np.int64(((draw(key, index) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))


@njit
def shuffle(items: np.ndarray, key: np.uint64) -> None:
    for i in range(len(items) - 1, 0, -1):
        j = below(key, i, i + 1)
        items[i], items[j] = items[j], items[i]


@intrinsic
def popcount(_context, _word):
    return types.int64(types.uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@intrinsic
def float_from_bits(_context, _word):
    def emit(context, builder, _signature, args):
        return builder.bitcast(args[0], context.get_value_type(types.float64))

    return types.float64(types.int64), emit


@njit(fastmath={"contract"}, forceinline=True)
def exp(x: float) -> float:
    """exp for |x| <= 700, to float64 accuracy. Unlike the C library's, it vectorises."""
    x = min(max(x, -700.0), 700.0)
    k = np.rint(x * 1.4426950408889634)
    r = x - k * 6.93147180369123816490e-01 - k * 1.90821492927058770002e-10
    total = 0.0
    for coefficient in TAYLOR:
        total = total * r + coefficient
    return total * float_from_bits((np.int64(k) + 1023) << 52)
