"""Runs the small tests in Icarus, with one module replaced, and remembers each result by what went into it."""

import re
import subprocess
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from .draw import Mutant, digest

REPOSITORY = Path(__file__).resolve().parents[2]
BLOCKS = REPOSITORY / "testbenches/blocks"
UNITS = REPOSITORY / "testbenches/units"
RTL = {path.stem: path for path in sorted((REPOSITORY / "templates/rtl").rglob("*.v"))}
# CPU time, so that a busy machine catches no mutant. An unmutated test must pass in half of it.
CPU_SECONDS = 12
KIB_OF_MEMORY = 2 << 20


class Problem(Exception):
    """Something that makes the measurement meaningless."""


class Outcome(Enum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_COMPILED = "not compiled"


@dataclass(frozen=True)
class Test:
    """A row of the table: a block's bench, or a design's config."""

    name: str
    modules: Sequence[str]
    bench: Path
    design: str | None
    plusargs: Sequence[str]


def read_table(path: Path) -> list[Test]:
    tests = []
    for name, row in tomllib.loads(path.read_text()).items():
        modules = row["modules"].split()
        if strangers := set(modules) - set(RTL):
            raise Problem(f"{path}: {name} names {', '.join(sorted(strangers))}, which templates/rtl lacks")
        bench = path.parent / row.get("bench", f"units/{name}_tb.v")
        tests.append(Test(name, modules, bench, row.get("design"), row.get("plusargs", "").split()))
    return tests


def run(command: Sequence[str | Path], folder: Path, seconds: int = CPU_SECONDS) -> subprocess.CompletedProcess[str]:
    limited = ["sh", "-c", f'ulimit -c 0; ulimit -t {seconds}; ulimit -v {KIB_OF_MEMORY}; exec "$@" 2>&1', "sh"]
    return subprocess.run([*limited, *command], cwd=folder, stdout=subprocess.PIPE, errors="replace", check=False)


def compile_with(
    arguments: Sequence[str | Path], mutant: Mutant | None, folder: Path
) -> subprocess.CompletedProcess[str]:
    sources = dict(RTL)
    if mutant:
        sources[mutant.module] = folder / "mutant.v"
        sources[mutant.module].write_text(mutant.text)
    return run(["iverilog", "-g2005", "-o", "tb.vvp", *arguments, *sources.values()], folder)


def compiles_alone(mutant: Mutant) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return compile_with(["-s", f"nocgen_{mutant.module}"], mutant, Path(folder)).returncode == 0


def generate(config: str, nocgen: Path, folder: Path) -> list[Path]:
    """The design's own files. It is named so that the modules of templates/rtl fit in as they are."""
    (folder / "nocgen.toml").write_text(config)
    command: list[str | Path] = [nocgen, "--config", "nocgen.toml", "--out", "out"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise Problem(f"the design of {folder.name} is refused:\n{result.stderr}")
    sources = sorted([*folder.glob("out/rtl/*.v"), *folder.glob("out/tb/**/*.v")])
    return [path for path in sources if path.stem.removeprefix("nocgen_") not in RTL]


class Bench:
    """A test that has passed without a mutation, and can now be tried on mutants."""

    def __init__(self, test: Test, nocgen: Path, scratch: Path, cache: Path) -> None:
        self.test, self.cache = test, cache
        folder = scratch / test.name
        folder.mkdir()
        if test.design is not None:
            sources = generate(test.design, nocgen, folder)
            checked = [path.stem.removesuffix("_router_checks") for path in sources if "_router_checks" in path.stem]
            flags = ["-s", "nocgen_tb", *(f"-D{fabric}_ASSERTIONS" for fabric in checked)]
        elif test.bench.parent == BLOCKS:
            sources = [test.bench, BLOCKS / "icarus_clock.v"]
            flags = ["-s", "icarus_clock", f"-DBENCH={test.bench.stem}"]
        else:
            sources = [test.bench]
            flags = ["-s", test.bench.stem, "-g2012"]
        self.arguments: list[str | Path] = [*flags, *(f"-I{path}" for path in (BLOCKS, UNITS)), *sources]

        compiled = compile_with(self.arguments, None, folder)
        if compiled.returncode != 0:
            raise Problem(f"{test.name} does not compile:\n{compiled.stdout}")
        used = set(re.findall(r'\.scope module, "[^"]*" "nocgen_(\w+)"', (folder / "tb.vvp").read_text())) & set(RTL)
        if absent := set(test.modules) - used:
            raise Problem(f"{test.name} has no instance of {', '.join(sorted(absent))}")
        texts = "".join(path.read_text() for path in sources)
        headers = [BLOCKS / "check.vh", *(path for path in sorted(UNITS.glob("*.vh")) if path.name in texts)]
        inputs = [*sources, *headers, *(RTL[module] for module in sorted(used))]
        self.key = digest(run(["vvp", "-V"], folder).stdout, test.plusargs, [path.read_text() for path in inputs])
        if not (cache / self.key).exists():
            result = run(["vvp", "-N", "tb.vvp", *test.plusargs], folder, CPU_SECONDS // 2)
            if not passed(result):
                raise Problem(f"{test.name} fails without a mutation (status {result.returncode}):\n{result.stdout}")
            (cache / self.key).write_text(Outcome.PASSED.value)

    def outcome(self, mutant: Mutant) -> Outcome:
        record = self.cache / digest(self.key, mutant.module, mutant.text)
        if record.exists():
            return Outcome(record.read_text())
        with tempfile.TemporaryDirectory() as folder:
            if compile_with(self.arguments, mutant, Path(folder)).returncode != 0:
                outcome = Outcome.NOT_COMPILED
            elif passed(run(["vvp", "-N", "tb.vvp", *self.test.plusargs], Path(folder))):
                outcome = Outcome.PASSED
            else:
                outcome = Outcome.FAILED
        record.write_text(outcome.value)
        return outcome


def passed(result: subprocess.CompletedProcess[str]) -> bool:
    return result.returncode == 0 and "PASS" in result.stdout and "FAIL" not in result.stdout
