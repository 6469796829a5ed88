#!/usr/bin/env python3
"""A shift-reduce parser for Sierpinski triangles, whose input is a hypergraph.

An edge t(x,y,z) is a triangle with its top at x, its left corner at y and its right corner at z.
Three triangles that meet at their corners make a larger one:

    T(x,y,z) -> T(x,u,w) T(u,y,v) T(w,v,z) | t(x,y,z)

Each argument is one edge, in any order:

    examples/logging/graph.py b,d,e c,e,f a,b,c |
        yacv replay examples/logging/sierpinski.txt - -o out.html
"""

import json
import sys
from typing import NamedTuple, NoReturn

NINE_TRIANGLES = "f,i,j a,b,c h,l,m d,g,h j,n,o c,e,f i,m,n g,k,l b,d,e".split()


class Triangle(NamedTuple):
    top: str
    left: str
    right: str


def log(action: str, **details: object) -> None:
    print(json.dumps({"action": action, **details}))


def reject() -> NoReturn:
    log("error")
    sys.exit(1)


class Parser:
    def __init__(self, edges: list[Triangle]) -> None:
        self.unread = list(edges)
        self.nodes: set[str] = set()

    def edge_under(self, node: str) -> Triangle | None:
        return next((edge for edge in self.unread if edge.top == node), None)

    def shift(self, top: str) -> Triangle:
        """The graph has no order: the next edge is whichever hangs from the node in hand."""
        edge = self.edge_under(top) or reject()
        self.unread.remove(edge)
        self.nodes.update(edge)
        log("shift", symbol="t", attached=edge)
        return edge

    def triangle(self, top: str) -> Triangle:
        """Reads the largest triangle that hangs from a node."""
        whole = self.shift(top)
        log("reduce", rule="T -> t", value=",".join(whole))
        while self.edge_under(whole.left) and self.edge_under(whole.right):
            left, right = self.triangle(whole.left), self.triangle(whole.right)
            if left.right != right.left:
                reject()
            whole = Triangle(top, left.left, right.right)
            log("reduce", rule="T -> T T T", value=",".join(whole))
        return whole

    def graph(self) -> None:
        corners = {node for edge in self.unread for node in (edge.left, edge.right)}
        apexes = [edge.top for edge in self.unread if edge.top not in corners] or reject()
        count = len(self.unread)
        self.triangle(apexes[0])
        # Each use of the first rule adds two edges and three nodes; with fewer, some are glued.
        if self.unread or len(self.nodes) != 3 + 3 * (count // 2):
            reject()
        log("accept")


if __name__ == "__main__":
    triangles = [Triangle(*word.split(",")) for word in sys.argv[1:] or NINE_TRIANGLES]
    tokens = [{"symbol": "t", "attached": edge} for edge in triangles]
    print(json.dumps({"version": 1, "parser": "graph.py", "tokens": tokens}))
    Parser(triangles).graph()
