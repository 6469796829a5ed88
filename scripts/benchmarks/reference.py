"""The reference job, in each size and format."""

import re
import sys

from .bench import FFMPEG, FPS, REFERENCE, Bench, Cost


def resting_psnr(bench: Bench, video: str) -> float:
    """The worst luma PSNR of each step's last frame against that step's PNG."""
    bench.yacv(*REFERENCE, "-o", "rest-%03d.png", runs=1)
    ends = [round(float(chapter["end_time"]) * FPS) for chapter in bench.probe(video)["chapters"]]
    chosen = "+".join(f"eq(n,{end - 1})" for end in ends)
    graph = (
        f"[0:v]select='{chosen}',settb=1,setpts=N[shown];"
        "[1:v]scale=out_color_matrix=bt709,format=yuv420p,settb=1,setpts=N[wanted];"
        "[shown][wanted]psnr=stats_file=psnr.txt"
    )
    inputs = ["-i", video, "-i", "rest-%03d.png"]
    bench.run_once([*FFMPEG, *inputs, "-lavfi", graph, "-f", "null", "-"])
    values = re.findall(r"psnr_y:(\S+)", (bench.folder / "psnr.txt").read_text())
    if len(values) != len(ends):
        sys.exit(f"compared {len(values)} resting frames of {len(ends)}")
    return min(map(float, values))


def video(bench: Bench) -> None:
    """The reference job as an MP4"""
    cost = bench.film("1080p", *REFERENCE, most=0.25, runs=0)
    bench.show("peak memory", cost.megabytes, "MB", most=200)
    bench.show("file", bench.size("film.mp4"), "MB", most=5)
    bench.show("worst resting frame", resting_psnr(bench, "film.mp4"), "dB", least=42)
    bench.film("4K", *REFERENCE, most=0.35, size=(3840, 2160), runs=0)
    bench.film("480p", *REFERENCE, most=0, size=(854, 480), runs=0)


def formats(bench: Bench) -> None:
    """The reference job in every format"""

    def measure(name: str, *more: str, seconds: float = 0, size: float = 0, runs: int = 0) -> Cost:
        cost = bench.yacv(*REFERENCE, "-o", name, *more, runs=runs)
        title = " ".join([name, *more])
        note = f"file {bench.size(name):.2f} MB; memory {cost.megabytes:.0f} MB"
        bench.show(title, cost.seconds, "s", note, most=seconds)
        if size:
            bench.show(f"{title}, file", bench.size(name), "MB", most=size)
        return cost

    for name in ("a.txt", "a.srt", "a.vtt", "a.png", "a.svg", "a.tex"):
        measure(name)
    measure("a.pdf", seconds=0.3)
    measure("step-%03d.png", seconds=0.6)
    measure("a.gif", "--size", "720p", seconds=3, size=3)
    mp4 = measure("a.mp4")
    measure("step-%03d.mp4")
    bench.compare("a.pptx against a.mp4", measure("a.pptx"), "MP4", mp4, 1.5)
    measure("b.mp4", "-o", "b.pptx")
    measure("a.webm", runs=1)
    measure("a.mov", runs=1)
