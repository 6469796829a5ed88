"""What ten times the tokens, the depth or the rules costs."""

from collections.abc import Callable

from .bench import Bench, Command, Cost
from .language import Language
from .rival import build_rival

LANGUAGE = Language(keywords=12, levels=3)
TOP_DOWN = ("ll1", "rd")


def tenfold(bench: Bench, name: str, size: int, job: Callable[[int], Command], most: float) -> Cost:
    """Returns the cost at the full size."""
    tenth = bench.yacv(*job(size // 10))
    full = bench.yacv(*job(size))
    bench.compare(name, full, "a tenth", tenth, most)
    return full


def scaling(bench: Bench) -> None:
    """Ten times the size, on made-up languages"""
    bottom_up = bench.write("up.y", LANGUAGE.yacc())
    top_down = bench.write("down.y", LANGUAGE.yacc(top_down=True))
    for size in (100_000, 1_000_000):
        bench.write(f"tokens{size}", LANGUAGE.sentence(size))
    for size in (10_000, 100_000):
        bench.write(f"depth{size}", f"key0 x = {'(' * size} 1 {')' * size};")

    def verdict(kind: str, method: str) -> Callable[[int], Command]:
        grammar = top_down if method in TOP_DOWN else bottom_up
        return lambda size: [grammar, "-i", f"{kind}{size}", "-a", method, "--verdict"]

    for method in ("lalr1", "slr1", "lr1", "ll1", "glr", "rd"):
        cost = tenfold(
            bench, f"{method}: a million tokens", 1_000_000, verdict("tokens", method), 13
        )
        bench.time("  to a verdict", cost, 1)
        tenfold(bench, "  nesting 100,000 deep", 100_000, verdict("depth", method), 13)
    rival = bench.run([build_rival(bench, LANGUAGE), "tokens1000000"])
    bench.time("Bison's parser, which records nothing", rival)

    def grammar_of(rules: int) -> str:
        """Each rule has its own keyword, so the table grows in both directions."""
        return bench.write("wide.y", Language(rules, levels=8).yacc())

    for command in ("sets", "check", "transform"):
        tenfold(bench, f"{command}: 3,000 rules", 3000, lambda size: [command, grammar_of(size)], 0)
    bison = bench.run(["bison", "-o", "out.c", grammar_of(3000)], runs=1)
    bench.time("Bison on those 3,000 rules", bison)
