"""Long inputs and logs, with no video."""

import subprocess
import sys

from .bench import GRAMMARS, PROJECT, Bench

STUDENT_FIBONACCI = """
int fib(int n) { if (n < 2) { return n; } return fib(n - 1) + fib(n - 2); }
void main() { print(fib(35)); }
"""
PYTHON_FIBONACCI = """
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)
print(fib(35))
"""


def parsers(bench: Bench) -> None:
    """Long inputs for each parser"""
    operands = (GRAMMARS / "expr-ambiguous.txt", " + ".join(["id"] * 20), "-f", "json")
    bench.time("GLR: the trees of 20 operands", bench.yacv(*operands, "-a", "glr"), 1)
    bench.time("CYK: the trees of 20 operands", bench.yacv(*operands, "-a", "cyk"), 1)
    cost = bench.yacv("tree", GRAMMARS / "expr.txt", " + ".join(["id"] * 2500), "-a", "cyk")
    bench.time("CYK: 4,999 tokens", cost, 1)

    text = bench.write("long.txt", " + ".join(["id * ( id + id )"] * 125000))
    job = (GRAMMARS / "expr.txt", "-i", text, "-f", "json")
    general, plain = bench.yacv(*job, "-a", "glr"), bench.yacv(*job, "-a", "lalr1")
    bench.compare("GLR: a million tokens to JSON", general, "LALR(1)", plain, 3)

    text = bench.write("faulty.txt", "a = 1 + * 2 ; b = (3 4) ; " * 50000)
    cost = bench.yacv(GRAMMARS / "recovery.y", "--expect-error", "-i", text, "-f", "json")
    bench.time("100,000 errors in one line", cost, 2)

    text = bench.write("sum.txt", " + ".join(["2 * ( 3 - 1 )"] * 125000))
    job = (GRAMMARS / "calc.y", "-i", text, "-f", "json")
    evaluated, plain = bench.yacv(*job), bench.yacv(*job, "--values", "off")
    bench.compare("values of a million tokens, to JSON", evaluated, "none", plain, 1.5)


def trees(bench: Bench) -> None:
    """Large trees"""
    # Each term adds five nodes.
    terms = " + ".join(["id"] * 1000)
    cost = bench.yacv("tree", GRAMMARS / "expr-four.txt", terms, "-o", "tree.pdf")
    bench.time("5,000 nodes as a PDF", cost, 1)
    terms = " + ".join(["id"] * 20000)
    cost = bench.yacv("tree", "--ast", GRAMMARS / "expr-ll1.txt", terms, "-f", "xml")
    bench.time("the abstract tree of 20,000 terms as XML", cost, 1)


def replay(bench: Bench) -> None:
    """Logs of a million lines"""
    grammar = PROJECT / "tests/replay/parsers/statements.y"
    statements = "1 + 2 * ( 3 - 4 ) ; { 5 ; } " * 1000

    def measure(name: str, log: bytes) -> None:
        lines = log.splitlines(keepends=True)[:1_000_000]
        (bench.folder / "debug.log").write_bytes(b"".join(lines))
        cost = bench.yacv("replay", grammar, "debug.log", "-q", "-o", "replayed.json")
        bench.time(f"{name}, {len(lines):,} lines, to JSON", cost, 2)

    for generator in ("bison", "byacc"):
        bench.run_once([generator, "-t", "-o", "parser.c", grammar])
        bench.run_once(["cc", "-w", "parser.c", "-o", "parser"])
        text = statements.replace(" ", "") * 9
        log = subprocess.run(["./parser", text], cwd=bench.folder, stderr=subprocess.PIPE).stderr
        measure(generator, log)
    bench.write("input.txt", statements * 14)
    bench.yacv(grammar, "-i", "input.txt", "--values", "off", "-o", "trace.json", runs=1)
    measure("JSON", (bench.folder / "trace.json").read_bytes())


def student(bench: Bench) -> None:
    """The STUDENT machine"""
    cost = bench.yacv("compile", bench.write("fib.student", STUDENT_FIBONACCI))
    python = bench.run([sys.executable, "-c", PYTHON_FIBONACCI])
    bench.compare("plain Fibonacci of 35", cost, "CPython", python, 0.5)
