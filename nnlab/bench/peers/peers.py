"""Time nnlab's peers. Prints one JSON line per workload and peer; ../README.md defines the work."""

import argparse
import importlib
import json
import math
import multiprocessing
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

from common import Job

# Workload "a-b" is run by the function b_<peer> of module a.
WORKLOADS: dict[str, tuple[str, ...]] = {
    "hopfield-capacity": ("numpy", "numba"),
    "hopfield-noise": ("numpy", "numba"),
    "hopfield-lesion": ("numpy", "numba"),
    "hopfield-large": ("numpy", "numba"),
    "willshaw-capacity": ("numpy", "numba"),
    "backprop-online": ("numpy", "sklearn", "numba"),
    "backprop-grid": ("numpy", "numba"),
    "macgregor-network": ("numpy", "brian2", "numba"),
    "kohonen-map": ("numpy", "minisom", "numba"),
    "study-jets": ("numpy",),
    "study-rescorla": ("numpy",),
    "study-dopamine": ("numpy",),
    "study-interference": ("numpy",),
    "study-semantics": ("numpy",),
    "study-xor": ("numpy",),
    "study-letters": ("numpy",),
    "study-words": ("numpy",),
}
PEERS = sorted({peer for peers in WORKLOADS.values() for peer in peers})
MIN_RUNS, MAX_RUNS, WARM_SECONDS = 3, 51, 1.5


def measure(workload: str, peer: str, job: Job) -> dict[str, object]:
    """One cold run, then warm runs. Imports are not timed."""
    importlib.import_module(peer)
    family, task = workload.split("-")
    run = getattr(importlib.import_module(family), f"{task}_{peer}")
    seconds: list[float] = []
    while len(seconds) <= MIN_RUNS or (len(seconds) <= MAX_RUNS and sum(seconds[1:]) < WARM_SECONDS):
        start = time.perf_counter()
        result = run(job)
        seconds.append(time.perf_counter() - start)
    return {
        "workload": workload,
        "peer": peer,
        "kind": "compiled" if peer == "numba" else "library",
        "ms": round(1000 * statistics.median(seconds[1:]), 2),
        "first_ms": round(1000 * seconds[0], 2),
        "result": round(float(result), 5),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the problem size")
    parser.add_argument("--only", default=",".join(WORKLOADS), metavar="NAME,...", help="workloads")
    parser.add_argument("--peer", default=",".join(PEERS), metavar="NAME,...", help="of %(default)s")
    args = parser.parse_args()
    only, peers = args.only.split(","), args.peer.split(",")
    for given, known in ((only, list(WORKLOADS)), (peers, PEERS)):
        if unknown := [name for name in given if name not in known]:
            parser.error(f"unknown name {unknown[0]!r}; choose from {', '.join(known)}")
    if not 0 <= args.seed < 2**32 or not 0 < args.scale < math.inf:
        parser.error("--seed must be in 0..2^32-1 and --scale positive")
    pairs = [(workload, peer) for workload in only for peer in WORKLOADS[workload] if peer in peers]
    if not pairs:
        parser.error("none of these peers runs these workloads")
    job = Job(args.seed, args.scale)
    for workload, peer in pairs:
        # A fresh process: no compiled code is inherited, and no other peer's threads are spinning.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            print(json.dumps(pool.submit(measure, workload, peer, job).result()), flush=True)


if __name__ == "__main__":
    main()
