"""Every small fault that the mutation operators can make in a line of Verilog."""

import re
from collections.abc import Iterator

TOKEN = re.compile(r'"[^"]*"|\d+\'[bdh]\w+|[$`]?\w+|&&|\|\||[<>=!]=|<<|>>|\+:|\S')
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")
# From the loosest binding to the tightest.
LEVELS = ["; , = : +: ? assign", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
BINDING = {operator: level for level, operators in enumerate(LEVELS) for operator in operators.split()}
SWAPS = {
    "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|", "==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=",
    ">=": ">", "<<": ">>", ">>": "<<", "+": "-", "-": "+", "*": "+", "/": "*", "%": "/",
}  # fmt: skip
JOINS_TERMS = ("&&", "||", "&", "|", "^", "+", "-")

Edit = tuple[str, int, int, str]  # the kind of fault, the first and last token, and what replaces them


class Line:
    """A line's tokens, and how they nest."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.matches = list(TOKEN.finditer(text))
        self.words = [match[0] for match in self.matches]
        self.partner: dict[int, int] = {}
        self.assignment: int | None = None
        opened = []
        for at, word in enumerate(self.words):
            if word in OPENING:
                opened.append(at)
            elif word in CLOSING and opened:
                self.partner[at] = opened.pop()
                self.partner[self.partner[at]] = at
            elif word in ("=", "<=") and not opened and self.assignment is None:
                self.assignment = at

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def is_binary(self, at: int) -> bool:
        """An operator that starts a line carries on from the line before."""
        return at == 0 or (self.word(at - 1) not in BINDING and self.word(at - 1) not in (*OPENING, "!", "~"))

    def operand_end(self, operator: int, step: int) -> int:
        """The furthest token of the operand to the right (step 1) or to the left (step -1)."""
        inward, outward = (OPENING, CLOSING) if step > 0 else (CLOSING, OPENING)
        at = operator + step
        while self.word(at) not in ("", *outward) and at != self.assignment:
            if BINDING.get(self.word(at), len(LEVELS)) <= BINDING[self.word(operator)] and self.is_binary(at):
                break
            at = (self.partner.get(at, at) if self.word(at) in inward else at) + step
        return at - step

    def sizes(self) -> set[int]:
        """The tokens of ranges, counts of copies and loops' steps. A fault there is a matter for the linter."""
        found: set[int] = set()
        for start, end in self.partner.items():
            inside = self.words[start:end]
            if self.word(start) == "[" and ":" in inside:
                found.update(range(start, end))
            elif self.word(start) == "[" and "+:" in inside:
                found.update(range(start + inside.index("+:"), end))
            elif self.word(start) == "{" and "{" in inside[2:]:
                copied = start + inside.index("{", 1)
                if self.word(copied - 1) not in BINDING and self.word(copied - 1) not in (*OPENING, "!", "~"):
                    found.update(range(start, copied))
            elif self.word(start - 1) == "for" and inside:
                found.update(range(end - inside[::-1].index(";"), end))
        return found

    def edits_at(self, at: int) -> Iterator[Edit]:
        word = self.words[at]
        if at == self.assignment:
            if word == "<=" and self.words[-1] == ";":
                target = self.partner.get(at - 1, at - 1) - (self.word(at - 1) == "]")
                yield "drop an assignment", target, len(self.words) - 1, ";"
        elif word in SWAPS:
            yield "swap an operator", at, at, SWAPS[word]
            if word in JOINS_TERMS and self.is_binary(at):
                yield "drop a term", at, self.operand_end(at, 1), ""
                if at > 0:
                    yield "drop a term", self.operand_end(at, -1), at, ""
        elif word in ("!", "~"):
            yield "drop a negation", at, at, ""
        elif word.endswith(("rst_ni", "rst_n")) and self.word(at - 1) != ".":
            yield "drop a reset", at, at, "1'b1"
        elif sized := re.fullmatch(r"(\d+'([bdh]))(\w+)", word):
            value = int(sized[3], {"b": 2, "d": 10, "h": 16}[sized[2]]) ^ 1
            yield "change a constant", at, at, sized[1] + format(value, sized[2].replace("h", "x"))
        elif word.isdigit():
            yield from (("change a constant", at, at, str(n)) for n in (int(word) - 1, int(word) + 1) if n >= 0)
        elif word == "if" and at + 1 in self.partner:
            yield from (("stick a condition", at + 2, self.partner[at + 1] - 1, bit) for bit in ("1'b0", "1'b1"))
        elif word == "?" and at > 0:
            yield from (("stick a condition", self.operand_end(at, -1), at - 1, bit) for bit in ("1'b0", "1'b1"))

    def faults(self) -> Iterator[tuple[str, str]]:
        """The kind of each fault, and the line that has it."""
        sizes = self.sizes()
        for at in range(len(self.words)):
            for kind, first, last, new in [] if at in sizes else self.edits_at(at):
                faulty = self.text[: self.matches[first].start()] + new + self.text[self.matches[last].end() :]
                if first <= last and faulty != self.text:
                    yield kind, " ".join(faulty.split())
