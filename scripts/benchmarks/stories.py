"""The stories of each command as videos, against the encoder floor. Each is run once."""

import subprocess

from .bench import EXAMPLES, GRAMMARS, PACE, Bench, Command, Cost

SMALL_C = GRAMMARS / "small-c.y"


def large(bench: Bench) -> None:
    """Large parses, with camera moves"""

    def right_list(items: int) -> tuple[Cost, int]:
        text = " , ".join(["id"] * items)
        cost = bench.film(f"list of {items}", GRAMMARS / "list-right.txt", text, *PACE)
        return cost, len(bench.probe("film.mp4")["chapters"]) - 1

    bench.film("C function", SMALL_C, "-i", EXAMPLES / "gcd.txt", *PACE)
    bench.film("JSON document", GRAMMARS / "json.y", "-i", EXAMPLES / "course.json", *PACE)
    bench.film("40 nested parentheses", GRAMMARS / "parentheses.txt", "(" * 40 + ")" * 40, *PACE)
    (short, short_steps), (long, long_steps) = right_list(10), right_list(100)
    growth = long.seconds / short.seconds * 10 * short_steps / long_steps
    bench.show("time for ten times the steps", growth, "×", most=12)
    note = f"{long.megabytes:.0f} MB; {short.megabytes:.0f} MB"
    bench.show("memory for ten times the steps", long.megabytes / short.megabytes, "×", note, 1.2)


def construction(bench: Bench) -> None:
    """The sets, the automaton and the table"""
    for grammar, method in (("expr.txt", "slr1"), ("small-c.y", "lalr1")):
        for command in ("sets", "automaton", "table"):
            options = [] if command == "sets" else ["-a", method]
            # At their own pace, since quick steps leave the fewest frames at rest.
            bench.film(f"{command} of {grammar}", command, GRAMMARS / grammar, *options)


def rewriting(bench: Bench) -> None:
    """The stories of check, transform and compare"""
    expressions: Command = [
        GRAMMARS / "expr-ll1.txt",
        GRAMMARS / "expr.txt",
        "id + id * ( id + id )",
    ]
    function: Command = [SMALL_C, "-i", EXAMPLES / "gcd.txt"]
    bench.film("check the dangling else", "check", GRAMMARS / "dangling-else.y", *PACE)
    bench.film("check small C", "check", SMALL_C, *PACE)
    bench.film("transform expressions", "transform", GRAMMARS / "expr-four.txt", *PACE)
    bench.film("transform small C", "transform", SMALL_C, *PACE)
    bench.film("compare expressions", "compare", *expressions, "-a", "ll1,lalr1", *PACE)
    bench.film("compare small C", "compare", *function, "-a", "lalr1,lr1", *PACE)


def methods(bench: Bench) -> None:
    """The stories of the other methods and commands"""
    faulty = ["--expect-error", *PACE]
    sums = bench.write("sums.txt", "E -> T + E | T\nT -> n * T | n | ( E )\n")
    bench.film("GLR", GRAMMARS / "expr-ambiguous.txt", "id + id * id + id", "-a", "glr", *PACE)
    bench.film("CYK", GRAMMARS / "expr.txt", "id * ( id + id ) + id", "-a", "cyk", *PACE)
    bench.film("backtracking", sums, "( n + n ) * n", "-a", "rd", *faulty)
    bench.film("Yacc's recovery", GRAMMARS / "recovery.y", "a = 1 + * 2 ; b = (3 4) ; ", *faulty)
    panic = ["-a", "ll1", "--recover"]
    bench.film("panic mode", GRAMMARS / "expr-ll1.txt", ") id * + id", *panic, *faulty)

    log = bench.write(
        "graph.json", subprocess.check_output([EXAMPLES / "logging/graph.py"], text=True)
    )
    bench.film("a graph parser", "replay", EXAMPLES / "logging/sierpinski.txt", log, *PACE)
    document: Command = [GRAMMARS / "json.y", "-i", EXAMPLES / "course.json"]
    bench.film("the lexer", "tokens", *document, *PACE)
    bench.film("an abstract tree", "tree", "--ast", *document, *PACE, most=0.5)
    bench.film("a STUDENT program", "compile", EXAMPLES / "factorial.student", "3", *PACE)
