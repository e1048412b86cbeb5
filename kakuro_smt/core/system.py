"""What differs between systems: the memory that a process holds, and the cores it may use."""

import mmap
import os
import sys
from contextlib import suppress

_MB = 2**20


def on_windows() -> bool:
    return sys.platform == "win32"


def on_linux() -> bool:
    return sys.platform == "linux"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def peak_mb() -> float:
    """The most memory that this process, or a child that has ended, has held."""
    if on_windows():
        import psutil

        return float(getattr(psutil.Process().memory_info(), "peak_wset", 0) / _MB)
    from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

    peak = max(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))
    return peak / (_MB if sys.platform == "darwin" else 2**10)


def resident_mb(pid: int | None = None) -> float:
    """The memory that this process holds now, or another with its children; 0 once it is gone."""
    return (_from_proc(pid) if on_linux() else _from_psutil(pid)) / _MB


def _from_proc(pid: int | None) -> int:
    """psutil would do here too, but it finds children by reading every process of the machine."""
    held = 0
    with suppress(OSError):
        with open(f"/proc/{pid or 'self'}/statm") as file:
            held = int(file.read().split()[1]) * mmap.PAGESIZE
        for thread in os.listdir(f"/proc/{pid}/task") if pid else ():
            with open(f"/proc/{pid}/task/{thread}/children") as file:
                held += sum(_from_proc(int(child)) for child in file.read().split())
    return held


def _from_psutil(pid: int | None) -> int:
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        family = [process, *process.children(recursive=True)] if pid else [process]
        return sum(member.memory_info().rss for member in family)
    return 0
