"""The seeded draw of a module's mutants. It hashes each line's text, so edits to other lines leave it alone."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .operators import Line

LINES_PER_MUTANT = 7
FEWEST_MUTANTS = 2
# Ports, defaults of parameters, wires that only quiet the linter, and checks that refuse a parameter.
NOT_LOGIC = re.compile(r"(input|output|parameter|module|reg|\(\*)(?!\w)|wire (\[.*?\] )?unused_|.* g_refuses_")


@dataclass(frozen=True)
class Mutant:
    module: str
    number: int  # of the line
    kind: str
    old: str
    new: str
    text: str  # of the whole module


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def logic_lines(text: str) -> Iterator[tuple[int, str]]:
    """The index and the code of each line that can be mutated."""
    in_assertions = False
    for index, line in enumerate(text.splitlines()):
        code = " ".join(line.split("//")[0].split())
        if code.startswith("`"):
            in_assertions = code.endswith("_ASSERTIONS")
        elif not in_assertions and not NOT_LOGIC.match(code) and any(Line(code).faults()):
            yield index, code


def quota(text: str) -> int:
    return max(FEWEST_MUTANTS, round(len(list(logic_lines(text))) / LINES_PER_MUTANT))


def candidates(module: str, text: str, seed: int) -> Iterator[Mutant]:
    """Every mutant, in the order of the draw: a line, a kind of fault, then one such fault. Each line gets a turn
    before any gets a second, and each kind has the same chance however many places the line offers it."""
    ranked = []
    for index, old in logic_lines(text):
        faults = sorted(
            set(Line(old).faults()),
            key=lambda fault: (digest(seed, module, old, fault[0]), digest(seed, module, old, fault)),
        )
        ranked += [(turn, digest(seed, module, old), index, old, *fault) for turn, fault in enumerate(faults)]
    lines = text.splitlines()
    for _, _, index, old, kind, new in sorted(ranked):
        yield Mutant(module, index + 1, kind, old, new, "\n".join([*lines[:index], new, *lines[index + 1 :], ""]))
