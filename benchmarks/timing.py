"""Whole processes, timed as a user waits for them."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import yaml

HERE = Path(__file__).parent
DATA = HERE / ".data"
LMREPORT = Path(sys.executable).with_name("lmreport")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak resident memory of the largest process
    output: str


def once(command, cap=None):
    """`cap` limits the address space, in bytes. GNU time starts the command, so that our own memory is not counted."""
    limit = (lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap))) if cap else None
    # Each program gets the BLAS threads that it would choose by itself.
    environment = {key: value for key, value in os.environ.items() if key != "OPENBLAS_NUM_THREADS"}
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)]
        done = subprocess.run(timed, capture_output=True, text=True, cwd=DATA, env=environment, preexec_fn=limit)
        seconds = time.perf_counter() - start
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stderr}")
        return Cost(seconds, int(peak.read()) / 1024, done.stdout)


def race(*commands, repeats=3):
    """The median cost of each command, taking turns so that all meet the same conditions."""
    rounds = [[once(command) for command in commands] for _ in range(repeats)]
    return [sorted(costs, key=lambda cost: cost.seconds)[repeats // 2] for costs in zip(*rounds)]


def ours(name, spec, *formats):
    """The command that builds this spec into the folder `name`."""
    (DATA / f"{name}.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))
    return [LMREPORT, "run", f"{name}.yaml", "-o", name, *(part for form in formats for part in ("-f", form))]


def results(name):
    return json.loads((DATA / name / "results.json").read_text("utf-8"))
