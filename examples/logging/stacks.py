#!/usr/bin/env python3
"""A shift-reduce parser for grammars/english.txt that has no table: wherever it could either
reduce or shift, it copies its stack and does both.

    examples/logging/stacks.py "the child saw a dog with a telescope" |
        yacv replay english - -o out.html
"""

import itertools
import json
import sys

WORDS = {
    "Det": ["the", "a"],
    "Noun": ["child", "dog", "telescope"],
    "Verb": ["saw", "fed"],
    "Prep": ["with", "near"],
}
KINDS = {word: kind for kind, words in WORDS.items() for word in words}
PHRASES = {
    "Det Noun": "NP",
    "NP PP": "NP",
    "Verb NP": "VP",
    "VP PP": "VP",
    "Prep NP": "PP",
    "NP VP": "S",
}
# The kinds of word that may come next on a stack with this top.
FOLLOWERS = {
    "": ["Det"],
    "Det": ["Noun"],
    "Verb": ["Det"],
    "Prep": ["Det"],
    "NP": ["Verb", "Prep"],
    "VP": ["Prep"],
}

# Each entry is a symbol and the number of words that lie under its end.
Stack = tuple[tuple[str, int], ...]
numbers = itertools.count(1)


def log(action: str, **details: object) -> None:
    print(json.dumps({"action": action, **details}))


def can_shift(symbols: list[str], word: str) -> bool:
    if word == "$":
        return symbols == ["S"]
    has_one_verb = KINDS[word] != "Verb" or symbols == ["NP"]
    return has_one_verb and KINDS[word] in FOLLOWERS.get("".join(symbols[-1:]), [])


def reduction(symbols: list[str], word: str) -> tuple[str, list[str]] | None:
    """The left side and the handle of the rule that applies."""
    if symbols and symbols[-1] in KINDS:
        return KINDS[symbols[-1]], symbols[-1:]
    phrase = PHRASES.get(" ".join(symbols[-2:]))
    return (phrase, symbols[-2:]) if phrase and (phrase != "S" or word == "$") else None


def reduce_all(stacks: dict[int, Stack], word: str) -> dict[int, Stack]:
    """Returns the stacks that are ready for the word. Of two that become equal, one is enough."""
    ready: dict[int, Stack] = {}
    seen = set(stacks.values())
    while stacks:
        number, stack = stacks.popitem()
        symbols = [symbol for symbol, _ in stack]
        rule = reduction(symbols, word)
        if can_shift(symbols, word):
            ready[number] = stack
        elif not rule:
            log("die", stack=number)
        if not rule:
            continue
        if number in ready:
            original, number = number, next(numbers)
            log("split", stack=original, copy=number)
        phrase, handle = rule
        log("reduce", stack=number, rule=f"{phrase} -> {' '.join(handle)}")
        stack = (*stack[: -len(handle)], (phrase, stack[-1][1]))
        if stack not in seen:
            seen.add(stack)
            stacks[number] = stack
    return ready


def parse(words: list[str]) -> bool:
    print(json.dumps({"version": 1, "parser": "stacks.py", "tokens": words}))
    stacks: dict[int, Stack] = {0: ()}
    for count, word in enumerate([*words, "$"], 1):
        stacks = reduce_all(stacks, word)
        if not stacks:
            log("error")
            return False
        for number in stacks:
            log("accept" if word == "$" else "shift", stack=number)
            stacks[number] += ((word, count),)
    return True


if __name__ == "__main__":
    sys.exit(0 if parse(sys.argv[1].split()) else 1)
