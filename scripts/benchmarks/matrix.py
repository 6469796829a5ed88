"""Every command in every format, through the program and the library, on made-up languages."""

import re
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass

from .bench import Bench, Command, Cost
from .language import Language, student_program
from .rival import build_rival

DATA = ["txt", "json", "csv", "md", "dot", "xml"]
PICTURES = ["png", "svg", "pdf", "tex", "html", "srt", "vtt"]
VIDEOS = ["mp4", "pptx", "gif", "webm", "mov"]
# A large story as a whole would be hours of video.
VIDEO_STEPS = 2

Job = dict[str, str]


@dataclass
class Scale:
    name: str
    language: Language
    tokens: int
    functions: int
    formats: list[str]


SCALES = [
    Scale("small", Language(3, 2), 8, 1, DATA + PICTURES),
    Scale("large pictures", Language(40, 5), 400, 20, PICTURES),
    Scale("large data", Language(400, 12), 50_000, 3000, DATA),
]


@dataclass
class Cell:
    name: str
    program: Cost
    library: Cost
    base: Cost

    def ratio(self) -> float:
        return self.program.seconds / self.base.seconds


def prepare(bench: Bench, scale: Scale) -> dict[str, tuple[Job, Cost]]:
    """Each command's job, and the nearest task of Bison, its parser or a C compiler."""
    language = scale.language
    grammar = {"grammar": bench.write("made.y", language.yacc())}
    text = {"input-file": bench.write("made.txt", language.sentence(scale.tokens))}
    parse = grammar | text | {"lexer": bench.write("made.l", language.flex())}
    program = student_program(scale.functions)

    bison = bench.run(["bison", "--report=all", "-o", "out.c", "made.y"], runs=1)
    parser = bench.run([build_rival(bench, language), "made.txt", "made.log"], runs=1)
    both = Cost(bison.seconds + parser.seconds, max(bison.megabytes, parser.megabytes), 0)
    compiler = bench.run(
        ["cc", "-w", "-S", bench.write("made.c", f"int print(int);{program}")], runs=1
    )

    jobs = {name: (grammar, bison) for name in ("sets", "automaton", "table", "check", "transform")}
    jobs |= {name: (parse, both) for name in ("parse", "tree", "tokens")}
    jobs["tree --ast"] = (parse | {"ast": "true"}, both)
    jobs["compare"] = (parse | {"algorithm": "slr1,lalr1"}, both)
    jobs["replay"] = (grammar | {"log": "made.log"}, both)
    jobs["compile"] = ({"program": bench.write("made.student", program)}, compiler)
    return {name: ({"command": name.split()[0]} | job, base) for name, (job, base) in jobs.items()}


def command_line(bench: Bench, job: Job) -> Command:
    operands = [job[key] for key in ("command", "grammar", "program", "log") if key in job]
    options = [f"--{key}={value}" for key, value in job.items() if value not in operands]
    return [bench.options.build / "yacv", *operands, *options]


def is_offered(bench: Bench, job: Job, extension: str) -> bool:
    """A format that the command lacks is refused before the missing grammar is."""
    trial = job | {key: "./missing" for key in ("grammar", "program") if key in job}
    trial["output"] = f"trial.{extension}"
    said = subprocess.run(command_line(bench, trial), cwd=bench.folder, capture_output=True).stderr
    return b"cannot read it" in said


def middle_stretch(bench: Bench, job: Job) -> Job:
    bench.run_once(command_line(bench, job | {"output": "steps.srt"}))
    cues = len(re.findall(r"^\d\d:.* --> ", (bench.folder / "steps.srt").read_text(), re.MULTILINE))
    first = max(0, (cues - VIDEO_STEPS) // 2)
    return {"steps": f"{first}-{min(first + VIDEO_STEPS, cues) - 1}", "hold": "1.6"}


def measure(bench: Bench, name: str, job: Job, extension: str, base: Cost) -> Cell:
    job = job | {"output": f"cell.{extension}"}
    program = bench.run_once(command_line(bench, job))
    pairs = [word for pair in job.items() for word in pair]
    library = bench.run_once([bench.options.build / "run-job", *pairs])
    cell = Cell(f"{name}, {extension}", program, library, base)
    note = f"{program}; library {library}; baseline {base}; file {bench.size(job['output']):.2f} MB"
    bench.show(cell.name, cell.ratio(), "×", note)
    return cell


def survey(bench: Bench, measure_row: Callable[[Scale, str, Job, Cost], list[Cell]]) -> None:
    cells = []
    for scale in SCALES:
        for name, (job, base) in prepare(bench, scale).items():
            cells += measure_row(scale, f"{name}, {scale.name}", job, base)
    ratio = statistics.median(cell.library.seconds / cell.program.seconds for cell in cells)
    bench.show(f"library against program, median of {len(cells)}", ratio, "×", most=1.1)
    print("\nThe widest gaps")
    for cell in sorted(cells, key=Cell.ratio, reverse=True)[:8]:
        bench.show(cell.name, cell.ratio(), "×", f"{cell.program}; baseline {cell.base}")


def documents(bench: Bench) -> None:
    """Every command in every format but video, each run once"""

    def measure_row(scale: Scale, name: str, job: Job, base: Cost) -> list[Cell]:
        offered = [each for each in scale.formats if is_offered(bench, job, each)]
        return [measure(bench, name, job, extension, base) for extension in offered]

    survey(bench, measure_row)


def clips(bench: Bench) -> None:
    """The middle of every command's story in every video format, each run once"""

    def measure_row(scale: Scale, name: str, job: Job, _: Cost) -> list[Cell]:
        if "png" not in scale.formats:
            return []
        job = job | middle_stretch(bench, job)
        bench.run_once(command_line(bench, job | {"output": "frames.mp4"}))
        floor = bench.floor(bench.frames("frames.mp4"))
        return [measure(bench, name, job, extension, floor) for extension in VIDEOS]

    survey(bench, measure_row)
