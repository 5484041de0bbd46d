"""The list of mutants that no test could catch, and the proofs of those that Yosys can check."""

import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .draw import Mutant, candidates
from .icarus import RTL, Problem, run

PROOF_SECONDS = 60


@dataclass(frozen=True)
class Equivalent:
    module: str
    old: str
    new: str
    reason: str
    proved_for: Sequence[str] = ()  # sets of parameters, each as "N=3 COPIES=2"

    def is_about(self, mutant: Mutant) -> bool:
        return (self.module, self.old, self.new) == (mutant.module, mutant.old, mutant.new)

    def check(self) -> None:
        text = RTL[self.module].read_text() if self.module in RTL else ""
        mutant = next(filter(self.is_about, candidates(self.module, text, 0)), None)
        if not mutant:
            raise Problem(f"a stale equivalent: {self.module} has no mutant from `{self.old}` to `{self.new}`")
        for parameters in self.proved_for:
            if not is_proved(mutant, parameters):
                raise Problem(f"`{self.new}` in {self.module} is not proved equivalent for `{parameters}`")


def read_equivalents(path: Path) -> list[Equivalent]:
    return [Equivalent(**row) for row in tomllib.loads(path.read_text()).get("mutant", [])]


def is_proved(mutant: Mutant, parameters: str) -> bool:
    """Whether both give the same outputs for all inputs and all time, from registers that start at zero."""
    top = f"nocgen_{mutant.module}"
    settings = "".join(f" -set {setting.replace('=', ' ')}" for setting in parameters.split())
    script = [
        "read_verilog -defer rtl.v",
        "read_verilog pair.v",
        f"chparam{settings} original mutant" if settings else "",
        "miter -equiv original mutant miter",
        "hierarchy -top miter; setattr -unset keep_hierarchy",
        "prep -flatten -top miter; memory_map; techmap; dffunmap; setundef -undriven -zero; aigmap; opt_clean",
        "setundef -zero -init; write_aiger -zinit miter.aig",
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "rtl.v").write_text("".join(path.read_text() for path in RTL.values()))
        original = RTL[mutant.module].read_text().replace(f"module {top}", "module original")
        (folder / "pair.v").write_text(original + mutant.text.replace(f"module {top}", "module mutant"))
        built = run(["yosys", "-q", "-p", "\n".join(script)], folder, PROOF_SECONDS)
        if built.returncode != 0:
            raise Problem(f"Yosys cannot compare {mutant.module} with its mutant:\n{built.stdout}")
        return "Property proved" in run(["yosys-abc", "-c", "read miter.aig; scorr; pdr"], folder, PROOF_SECONDS).stdout
