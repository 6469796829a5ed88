"""Runs commands, measures them and prints figures beside their targets."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
GRAMMARS = PROJECT / "grammars"
EXAMPLES = PROJECT / "examples"

Command = Sequence[str | Path]

FPS = 60
# Longer rests would flatter every ratio.
PACE = ["--hold", "1.6"]
REFERENCE: Command = [GRAMMARS / "expr-four.txt", "id + id * id / id - id", "-a", "lalr1", *PACE]
FFMPEG = ["ffmpeg", "-nostdin", "-y", "-v", "error"]
MEGABYTE = 1e6
FULL_HD = (1920, 1080)


@dataclass
class Cost:
    seconds: float
    megabytes: float
    processor_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


class Bench:
    """Works in a scratch folder."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.missed = False
        self.floors: dict[tuple[int, int], Cost] = {}  # for one frame

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def run_once(self, command: Command) -> Cost:
        # A child of this process would count this process's memory as its own peak.
        usage = self.folder / "usage.txt"
        timed: Command = ["time", "--format", "%M %U %S", "--output", usage, *command]
        start = time.perf_counter()
        done = subprocess.run(
            timed, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            words = " ".join(map(str, command))
            sys.exit(f"{words:.300} failed:\n{done.stderr.decode(errors='replace'):.2000}")
        kilobytes, user, system = map(float, usage.read_text().split())
        return Cost(seconds, kilobytes * 1024 / MEGABYTE, user + system)

    def run(self, command: Command, runs: int = 0) -> Cost:
        costs = [self.run_once(command) for _ in range(runs or self.options.runs)]
        best = min(costs, key=lambda cost: cost.seconds)
        return Cost(best.seconds, max(cost.megabytes for cost in costs), best.processor_seconds)

    def yacv(self, *arguments: str | Path, runs: int = 0) -> Cost:
        return self.run([self.options.build / "yacv", *arguments], runs)

    def probe(self, name: str) -> Any:
        command = ["ffprobe", "-v", "error", "-show_streams", "-show_chapters", "-of", "json", name]
        return json.loads(subprocess.check_output(command, cwd=self.folder))

    def frames(self, name: str) -> int:
        return int(self.probe(name)["streams"][0]["nb_frames"])

    def size(self, name: str) -> float:
        """Of a file, or of all the files that a numbered name stands for."""
        files = self.folder.glob(name.replace("%03d", "*"))
        return sum(file.stat().st_size for file in files) / MEGABYTE

    def floor(self, frames: int, size: tuple[int, int] = FULL_HD) -> Cost:
        """Measured on a minute of video, or on as many pixels as that has at 1080p."""
        if size not in self.floors:
            width, height = size
            count = round(60 * FPS * min(1, FULL_HD[1] / height) ** 2)
            source = ["-f", "lavfi", "-i", f"color=white:size={width}x{height}:rate={FPS}"]
            encoder = ["-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p"]
            cost = self.run([*FFMPEG, *source, "-frames:v", str(count), *encoder, "floor.mp4"])
            self.floors[size] = Cost(cost.seconds / count, cost.megabytes, 0)
            self.show(f"encoder floor at {height}p", count / cost.seconds, "fps", str(cost))
        return Cost(frames * self.floors[size].seconds, self.floors[size].megabytes, 0)

    def film(
        self,
        name: str,
        *job: str | Path,
        most: float = 0.35,
        size: tuple[int, int] = FULL_HD,
        runs: int = 1,
    ) -> Cost:
        """Makes film.mp4, and shows its time as a share of the floor."""
        cost = self.yacv(*job, "--size", "{}x{}".format(*size), "-o", "film.mp4", runs=runs)
        frames = self.frames("film.mp4")
        self.compare(f"{name}, {frames} frames", cost, "floor", self.floor(frames, size), most)
        return cost

    def show(
        self, name: str, value: float, unit: str, note: str = "", most: float = 0, least: float = 0
    ) -> None:
        target = f"at most {most:.3g}" if most else f"at least {least:g}" if least else ""
        missed = bool(most and value > most) or value < least
        self.missed |= missed
        verdict = "MISSED" if missed else "ok" if target else ""
        line = f"  {name:<46}{value:>9.{3 if value < 10 else 1}f} {unit:<4}{target:<15}{verdict:<8}"
        print((line + note).rstrip(), flush=True)

    def time(self, name: str, cost: Cost, most: float = 0) -> None:
        self.show(name, cost.seconds, "s", f"{cost.megabytes:.0f} MB", most)

    def compare(self, name: str, cost: Cost, baseline: str, base: Cost, most: float) -> None:
        self.show(name, cost.seconds / base.seconds, "×", f"{cost}; {baseline} {base}", most)
