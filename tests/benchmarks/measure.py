"""Clocks, and tables to print their readings in."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process, children included


def process(*arguments):
    """One run of Python with these arguments, start-up and exit included."""
    # A process inherits its parent's peak memory, so a small one in between does the measuring.
    meter = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", meter, sys.executable, *map(str, arguments)]
    seconds, kilobytes = subprocess.check_output(command).split()
    return Cost(float(seconds), int(kilobytes) / 1000)


def side_by_side(commands, rounds):
    """The median cost of each command. They take turns, so that a slow spell hits them all."""
    costs = [[process(*command) for command in commands] for _ in range(rounds)]
    return [Cost(*map(statistics.median, zip(*own))) for own in zip(*costs)]


def in_turns(jobs, rounds=3):
    """The median seconds of each function, in this process."""

    def clock(job):
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return list(map(statistics.median, zip(*([*map(clock, jobs)] for _ in range(rounds)))))


def megabytes(path):
    return os.path.getsize(path) / 1e6  # noqa: PTH202


def table(head, rows):
    print()
    for line in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, line)) + " |", flush=True)
