"""Real grammars, against Bison."""

import gzip
from pathlib import Path

from .bench import GRAMMARS, Bench

BTYACC_EXAMPLES = Path("/usr/share/doc/btyacc/examples")


def installed_example(bench: Bench, name: str) -> Path | None:
    """Debian compresses some of a package's examples."""
    packed = BTYACC_EXAMPLES / f"{name}.gz"
    if packed.exists():
        (bench.folder / name).write_bytes(gzip.decompress(packed.read_bytes()))
        return bench.folder / name
    return BTYACC_EXAMPLES / name if (BTYACC_EXAMPLES / name).exists() else None


def grammars(bench: Bench) -> None:
    """Real grammars against Bison"""

    def race(name: str, grammar: Path, method: str, bison_type: str, most: float) -> None:
        cost = bench.yacv("check", grammar, "-a", method)
        bison = bench.run(["bison", "-Wnone", f"-Flr.type={bison_type}", "-o", "out.c", grammar])
        bench.compare(name, cost, "Bison", bison, most)

    race("LALR(1) of calc.y", GRAMMARS / "calc.y", "lalr1", "lalr", 1 / 3)
    if bench.options.postgresql:
        race("LALR(1) of PostgreSQL's gram.y", bench.options.postgresql, "lalr1", "lalr", 1 / 3)
    else:
        print("  skipped PostgreSQL's gram.y: pass --postgresql")
    if ansi_c := bench.options.ansi_c or installed_example(bench, "ansiC.y"):
        race("LR(1) of btyacc's ansiC.y", ansi_c, "lr1", "canonical-lr", 0.5)
        cost = bench.yacv("check", ansi_c)
        bench.time("ansiC.y explained", cost, 1)
        bison = bench.run(["bison", "-Wcounterexamples", "-o", "out.c", ansi_c], runs=1)
        bench.compare("against -Wcounterexamples", cost, "Bison", bison, 0.5)
    else:
        print("  skipped ansiC.y: install btyacc or pass --ansi-c")
