#!/usr/bin/env python3
"""A recursive-descent parser for grammars/statements-ll1.txt that logs its steps in groups.

    examples/logging/groups.py "while n do n := n - 1 ; print n end" |
        yacv replay statements-ll1 - -o out.html
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

KEYWORDS = {"print", "while", "do", "end"}


def log(action: str, **details: object) -> None:
    print(json.dumps({"action": action, **details}))


@contextmanager
def group(name: str) -> Iterator[None]:
    log("begin", group=name)
    yield
    log("end")


def kind_of(word: str) -> str:
    if word.isdigit():
        return "num"
    return "id" if word.isidentifier() and word not in KEYWORDS else word


class Parser:
    def __init__(self, text: str) -> None:
        self.words = [*re.findall(r"\w+|:=|\S", text), "$"]

    def sees(self, *kinds: str) -> bool:
        return kind_of(self.words[0]) in kinds

    def expect(self, *kinds: str) -> str:
        if not self.sees(*kinds):
            log("error", symbol=kind_of(self.words[0]), text=self.words[0], expected=kinds)
            sys.exit(1)
        return kind_of(self.words[0])

    def match(self, kind: str) -> None:
        log("match", symbol=self.expect(kind), text=self.words.pop(0))

    def program(self) -> None:
        self.block()
        self.expect("$")
        log("accept")

    def block(self) -> None:
        log("predict", rule="block -> stmt more")
        self.statement()
        if self.sees(";"):
            log("predict", rule="more -> ; block")
            self.match(";")
            self.block()
        else:
            log("predict", rule="more -> ε")

    def statement(self) -> None:
        first = self.expect("id", "print", "while")
        if first == "id":
            with group(f"assignment to {self.words[0]}"):
                log("predict", rule="stmt -> id := expr")
                self.match("id")
                self.match(":=")
                self.expression("value")
        elif first == "print":
            with group("print statement"):
                log("predict", rule="stmt -> print expr")
                self.match("print")
                self.expression("value")
        else:
            with group("while loop"):
                log("predict", rule="stmt -> while expr do block end")
                self.match("while")
                self.expression("condition")
                self.match("do")
                with group("body"):
                    self.block()
                self.match("end")

    def expression(self, role: str) -> None:
        with group(role):
            while True:
                log("predict", rule="expr -> atom tail")
                atom = self.expect("id", "num")
                log("predict", rule=f"atom -> {atom}")
                self.match(atom)
                if not self.sees("+", "-"):
                    break
                log("predict", rule=f"tail -> {self.words[0]} expr")
                self.match(self.words[0])
            log("predict", rule="tail -> ε")


if __name__ == "__main__":
    print(json.dumps({"version": 1, "parser": "groups.py", "source": sys.argv[1]}))
    Parser(sys.argv[1]).program()
