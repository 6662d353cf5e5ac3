"""Holds each student to limits of memory and processes, which JupyterHub's local spawner only passes on as advice.

The hub adds up each student's processes twice a second, and ends those that take too much. Linux's own
limits cannot do that, as they know no sum of memory and would fail the server along with the cell. They
are set at twice the student's, for what grows faster than the hub looks.
"""

import asyncio
import contextlib
import os
import pwd
import re
import resource
import signal
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from jupyterhub.spawner import LocalProcessSpawner
from traitlets import Integer

SECONDS_BETWEEN_CHECKS = 0.5
KERNEL_PROGRAMS = {"nnlab", "gonb", "gopls", "tether"}  # tether ends the others with their kernel

STATUS_FIELD = re.compile(rb"^(Name|Uid|ShdPnd|Threads|RssAnon|RssShmem|VmSwap):\s+(\S+)", re.MULTILINE)
# A process inherits this limit and cannot lift it. So it tells what the hub started from
# the rest of the account's work, such as a teacher's desktop.
DATA_LIMIT = re.compile(rb"^Max data size +\d+ +\d+", re.MULTILINE)


@dataclass
class Process:
    pid: int
    name: str
    threads: int
    memory: int  # bytes in use, without mapped files, which the class shares


def processes_of(uids: set[int]) -> dict[int, list[Process]]:
    """The processes that the hub has started for these users, by user."""
    found = defaultdict(list)
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # it has just ended
            status = dict(STATUS_FIELD.findall((folder / "status").read_bytes()))
            uid = int(status[b"Uid"])
            already_killed = int(status[b"ShdPnd"], 16) & 1 << (signal.SIGKILL - 1)
            if uid in uids and not already_killed and DATA_LIMIT.search((folder / "limits").read_bytes()):
                kilobytes = sum(int(status.get(field, 0)) for field in (b"RssAnon", b"RssShmem", b"VmSwap"))
                name = status.get(b"Name", b"").decode(errors="replace")
                found[uid].append(Process(int(folder.name), name, int(status[b"Threads"]), kilobytes * 1024))
    return found


class LimitedSpawner(LocalProcessSpawner):
    """Starts a server as its student, and enforces mem_limit and process_limit on all that it starts."""

    process_limit = Integer(1000, help="The most processes and threads that a student may have.").tag(config=True)

    watched: ClassVar[dict[int, "LimitedSpawner"]] = {}  # by uid; a program may outlive its server
    watcher: ClassVar[asyncio.Task[None] | None] = None

    async def start(self) -> Any:
        if not self.mem_limit:
            raise ValueError('c.Spawner.mem_limit must be a size, such as "4G"')
        self.watch()
        return await super().start()

    async def poll(self) -> Any:
        if self.pid:  # it may have been started before the hub was
            self.watch()
        return await super().poll()

    def get_env(self) -> dict[str, str]:
        """The kernel quotes NNLAB_LIMITS when a cell is ended."""
        limits = f"{self.mem_limit / 2**30:.3g} GB of memory and {self.process_limit} processes and threads"
        return {**super().get_env(), "NNLAB_LIMITS": limits}

    def make_preexec_fn(self, name: str) -> Callable[[], None]:
        become_student = super().make_preexec_fn(name)

        def limit_and_become_student() -> None:
            # Not RLIMIT_AS: Go and pandoc reserve far more addresses than they use.
            resource.setrlimit(resource.RLIMIT_DATA, (2 * self.mem_limit, 2 * self.mem_limit))
            resource.setrlimit(resource.RLIMIT_NPROC, (2 * self.process_limit, 2 * self.process_limit))
            become_student()

        return limit_and_become_student

    def watch(self) -> None:
        LimitedSpawner.watched[pwd.getpwnam(self.user.name).pw_uid] = self
        if LimitedSpawner.watcher is None:
            LimitedSpawner.watcher = asyncio.create_task(self.watch_the_class())

    async def watch_the_class(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            try:
                for uid, processes in processes_of(set(self.watched)).items():
                    self.watched[uid].limit_processes(processes)
                    self.watched[uid].limit_memory(processes)
            except Exception:
                self.log.exception("The students' limits could not be checked")

    def limit_processes(self, processes: list[Process]) -> None:
        """Ends all but the server and its kernels, if there are too many."""
        if sum(p.threads for p in processes) > self.process_limit:
            self.end([p for p in processes if p.pid != self.pid and p.name not in KERNEL_PROGRAMS], "process_limit")

    def limit_memory(self, processes: list[Process]) -> None:
        """Ends the largest, though never the server, until the rest fit."""
        excess = sum(p.memory for p in processes) - self.mem_limit
        for process in sorted(processes, key=lambda p: p.memory, reverse=True):
            if excess > 0 and process.pid != self.pid:
                self.end([process], "mem_limit")
                excess -= process.memory

    def end(self, processes: list[Process], limit: str) -> None:
        for process in processes:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process.pid, signal.SIGKILL)
        if processes:
            self.log.warning("%s passed %s: ended %r", self.user.name, limit, sorted({p.name for p in processes}))
