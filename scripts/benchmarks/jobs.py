"""A job file that lists many jobs."""

import json
import os

from .bench import GRAMMARS, Bench


def jobs(bench: Bench) -> None:
    """A list of 40 jobs that each use one core"""
    shared = {"grammar": str(GRAMMARS / "expr-four.txt"), "input": "id + id * id / id - id"}
    kinds = [("parse", "pdf"), ("parse", "html"), ("table", "png"), ("automaton", "svg")] * 10
    listed = [{"command": kind[0], "output": f"job{i}.{kind[1]}"} for i, kind in enumerate(kinds)]
    bench.write("jobs.yml", json.dumps({"defaults": shared, "jobs": listed}))
    cost = bench.yacv("jobs.yml")
    cores = min(len(os.sched_getaffinity(0)), 4)
    busy = cost.processor_seconds / cost.seconds
    bench.show("cores kept busy", busy, "", str(cost), least=0.8 * cores)
