"""Time warm notebook cells in a real Python kernel. Prints one JSON line per cell; ../README.md defines the cells."""

import argparse
import json
import os
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client import BlockingKernelClient, KernelManager
from jupyter_client.kernelspec import KernelSpecManager

TIMEOUT_SECONDS = 300

SETUP = """
%matplotlib inline
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import HTML
from matplotlib.animation import FuncAnimation
"""

LINE_PLOT = """
x = np.linspace(0, 10, 200)
fig, ax = plt.subplots()
for k in (1, 2, 3):
    ax.plot(x, np.sin(k * x), label=f"k = {k}")
ax.set(xlabel="x", ylabel="sin kx")
ax.legend(loc="upper right")
plt.show()
"""

DIGIT_GRID = """
images = np.random.default_rng(1).integers(2, size=(30, 16, 16))
fig, axes = plt.subplots(3, 10, figsize=(10, 3))
for ax, image in zip(axes.flat, images):
    ax.imshow(image, cmap="binary", interpolation="nearest")
    ax.set_axis_off()
plt.show()
"""

HEATMAP = """
fig, ax = plt.subplots()
fig.colorbar(ax.imshow(np.random.default_rng(1).random((256, 256)), interpolation="nearest"))
plt.show()
"""

ANIMATION = """
frames = np.random.default_rng(1).integers(2, size=(100, 16, 16))
fig, ax = plt.subplots(figsize=(3, 3))
picture = ax.imshow(frames[0], cmap="binary", interpolation="nearest")
ax.set_axis_off()
plt.close(fig)
HTML(FuncAnimation(fig, picture.set_data, frames, interval=100).to_jshtml())
"""


@dataclass(frozen=True)
class Cell:
    code: str
    shows: str  # the MIME type that it must produce
    runs: int = 5


CELLS = {
    "cell-print": Cell("print(6 * 7)", "text/plain"),
    "cell-line-plot": Cell(LINE_PLOT, "image/png"),
    "cell-digit-grid": Cell(DIGIT_GRID, "image/png"),
    "cell-heatmap": Cell(HEATMAP, "image/png"),
    "cell-animation": Cell(ANIMATION, "text/html", runs=3),
}


@contextmanager
def kernel() -> Iterator[BlockingKernelClient]:
    """A fresh kernel of this very Python, without the user's own kernels or IPython settings."""
    manager = KernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with TemporaryDirectory() as settings:
        manager.start_kernel(env=os.environ | {"IPYTHONDIR": settings})
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(TIMEOUT_SECONDS)
            yield client
        finally:
            client.stop_channels()
            manager.shutdown_kernel()


def execute(client: BlockingKernelClient, code: str) -> tuple[float, list[tuple[str, str]]]:
    """Seconds from the request until the kernel is idle, and the outputs as (MIME type, text). Raises on error."""
    outputs: list[tuple[str, str]] = []
    start = time.perf_counter()
    request = client.execute(code, allow_stdin=False)
    while True:
        message: dict[str, Any] = client.get_iopub_msg(timeout=TIMEOUT_SECONDS)
        if message["parent_header"].get("msg_id") != request:
            continue
        kind, content = message["msg_type"], message["content"]
        if kind == "status" and content["execution_state"] == "idle":
            return time.perf_counter() - start, outputs
        if kind == "error":
            raise RuntimeError(f"{content['ename']}: {content['evalue']}\nin the cell\n{code}")
        if kind == "stream":
            outputs.append(("text/plain", content["text"]))
        elif kind in ("display_data", "execute_result"):
            outputs.extend(content["data"].items())


def measure(name: str, cell: Cell) -> dict[str, object]:
    """One warm-up run, then the warm runs. Starting the kernel and its imports are not timed."""
    seconds: list[float] = []
    with kernel() as client:
        execute(client, SETUP)
        for _ in range(1 + cell.runs):
            elapsed, outputs = execute(client, cell.code)
            if cell.shows not in dict(outputs):
                raise RuntimeError(f"{name} showed no {cell.shows}")
            seconds.append(elapsed)
    return {
        "workload": name,
        "peer": "matplotlib",
        "kind": "library",
        "ms": round(1000 * statistics.median(seconds[1:]), 2),
        "first_ms": round(1000 * seconds[0], 2),
        "bytes": sum(len(text.encode()) for _, text in outputs),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default=",".join(CELLS), metavar="NAME,...", help="of %(default)s")
    names = parser.parse_args().only.split(",")
    if unknown := [name for name in names if name not in CELLS]:
        parser.error(f"unknown name {unknown[0]!r}; choose from {', '.join(CELLS)}")
    for name in names:
        print(json.dumps(measure(name, CELLS[name])), flush=True)


if __name__ == "__main__":
    main()
