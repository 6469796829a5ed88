"""Made-up languages of any size, and seeded sentences of them, which nothing is tuned for."""

import random
from dataclasses import dataclass


@dataclass
class Language:
    """Statements that each start with a keyword, over expressions with levels of operators."""

    keywords: int
    levels: int

    def words(self) -> dict[str, str]:
        """The spelling of each named token."""
        keywords = {f"KEY{i}": f"key{i}" for i in range(self.keywords)}
        return keywords | {f"OP{i}": f"op{i}" for i in range(self.levels)}

    def shape(self, keyword: int) -> list[str]:
        shapes = ["ID '=' e0 ';'", "'(' e0 ')' '{' statements '}'", "e0 ',' e0 ';'"]
        return shapes[keyword % len(shapes)].split()

    def yacc(self, top_down: bool = False) -> str:
        """With `top_down` it is LL(1), and otherwise it has left recursion."""
        lines = [
            "%token ID NUM",
            *(f'%token {name} "{word}"' for name, word in self.words().items()),
            "%%",
        ]
        order = "statement statements" if top_down else "statements statement"
        lines.append(f"statements: %empty | {order};")
        lines += [f"statement: KEY{i} {' '.join(self.shape(i))};" for i in range(self.keywords)]
        for i in range(self.levels):
            if top_down:
                lines.append(f"e{i}: e{i + 1} more{i}; more{i}: %empty | OP{i} e{i + 1} more{i};")
            else:
                lines.append(f"e{i}: e{i} OP{i} e{i + 1} | e{i + 1};")
        return "\n".join([*lines, f"e{self.levels}: ID | NUM | '(' e0 ')';", ""])

    def flex(self) -> str:
        rules = [f'"{word}" return {name};' for name, word in self.words().items()]
        rules += [
            "[a-z][a-z0-9]* return ID;",
            "[0-9]+ return NUM;",
            "[ \\n]+ ;",
            ". return *yytext;",
        ]
        return "\n".join(["%option noyywrap", "%%", *rules, ""])

    def sentence(self, tokens: int) -> str:
        """It has at least that many tokens, and a statement on each line."""
        chance = random.Random(tokens)

        def expression(depth: int) -> list[str]:
            if depth < 3 and chance.random() < 0.15:
                operand = ["(", *expression(depth + 1), ")"]
            else:
                operand = [chance.choice([f"x{chance.randrange(99)}", str(chance.randrange(999))])]
            if chance.random() < 0.6:
                return operand
            return [*operand, f"op{chance.randrange(self.levels)}", *expression(depth)]

        def part(symbol: str, depth: int) -> list[str]:
            if symbol == "statements":
                count = chance.randrange(3) if depth < 4 else 0
                return [word for _ in range(count) for word in statement(depth + 1)]
            if symbol == "ID":
                return [f"x{chance.randrange(99)}"]
            return expression(0) if symbol == "e0" else [symbol.strip("'")]

        def statement(depth: int) -> list[str]:
            keyword = chance.randrange(self.keywords)
            words = [word for symbol in self.shape(keyword) for word in part(symbol, depth)]
            return [f"key{keyword}", *words]

        lines = []
        while tokens > 0:
            words = statement(0)
            tokens -= len(words)
            lines.append(" ".join(words) + "\n")
        return "".join(lines)


def student_program(functions: int) -> str:
    """Each function runs a short loop, and `main` calls them all."""
    chance = random.Random(functions)
    lines = []
    for i in range(functions):
        step = f"sum = (sum * {chance.randrange(2, 9)} + n) / {chance.randrange(9, 20)};"
        loop = f"while (n > 0) {{ {step} n = n - 1; }}"
        lines.append(f"int f{i}(int n) {{ int sum; sum = {i}; {loop} return sum; }}")
    calls = [f"print(f{i}({chance.randrange(1, 9)}));" for i in range(functions)]
    return "\n".join([*lines, "void main() {", *calls, "}", ""])
