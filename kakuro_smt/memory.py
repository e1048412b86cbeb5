"""How much memory a process holds."""

import mmap
import sys


def peak_mb() -> float:
    """The most memory that this process, or a child that has ended, has held; 0 if unknown."""
    if sys.platform == "win32":
        return 0
    from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

    peak = max(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def resident_mb(pid: int | None = None) -> float:
    """The memory that this process holds, or another with its children; 0 if unknown."""
    try:
        with open(f"/proc/{pid or 'self'}/statm") as file:
            held = int(file.read().split()[1]) * mmap.PAGESIZE / 2**20
    except OSError:
        return 0 if pid else peak_mb()
    try:
        with open(f"/proc/{pid}/task/{pid}/children") as file:
            return held + sum(resident_mb(int(child)) for child in file.read().split())
    except OSError:
        return held
