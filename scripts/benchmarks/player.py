"""The web player."""

import json
import subprocess

from .bench import EXAMPLES, GRAMMARS, PROJECT, REFERENCE, Bench, Command


def player(bench: Bench) -> None:
    """Web pages, made and then used in Chromium"""
    cost = bench.yacv(*REFERENCE, "-o", "page.html")
    bench.time("the reference job", cost, 0.3)
    bench.show("its file", bench.size("page.html"), "MB", most=0.3)

    function = (EXAMPLES / "gcd.txt").read_text()
    program = "".join(function.replace("rest", f"rest{i}") for i in range(21))
    bench.write("long.c", program)
    cost = bench.yacv(GRAMMARS / "small-c.y", "-i", "long.c", "-o", "long.html", runs=1)
    command: Command = [PROJECT / "tests/player/run", "measure.js", bench.folder / "long.html"]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(bench.options.runs)]
    bench.time(f"a C program of {runs[0]['steps']} steps", cost)
    bench.show("its file", bench.size("long.html"), "MB", most=5)
    bench.show("opening it", min(run["open"] for run in runs) / 1000, "s", most=1)
    jumps = sorted(min(times) for times in zip(*(run["jumps"] for run in runs)))
    note = f"median {jumps[len(jumps) // 2]:.0f} ms"
    bench.show(f"the slowest of {len(jumps)} jumps", jumps[-1], "ms", note, most=50)
