"""Times a command."""

import resource
import statistics
import subprocess
import time
from dataclasses import dataclass

from tests.support.running import ROOT

PEERS = ROOT / "build/peers/bin"


@dataclass
class Cost:
    wall: float
    cpu: float


def cost(*command, runs=1, **options):
    """The median of the runs."""
    costs = []
    for _ in range(runs):
        used, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True, stdin=subprocess.DEVNULL, **options)
        costs.append((time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def longest_stall(station):
    """Since the last call, in milliseconds."""
    station.do("time_stalls")
    return 1000 * station.sees("stalled")["seconds"]
