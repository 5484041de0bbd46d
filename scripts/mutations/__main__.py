"""Measures the small tests by the share of seeded faults in templates/rtl that they catch. See docs/mutations.md."""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .draw import Mutant, candidates, quota
from .equivalents import Equivalent, read_equivalents
from .icarus import REPOSITORY, RTL, Bench, Outcome, Problem, compiles_alone, read_table

REQUIRED_PERCENT = 95


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m scripts.mutations", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1, help="picks the mutants")
    add("--module", action="append", choices=RTL, metavar="NAME", help="mutate only this one; may be repeated")
    add("--each", type=int, metavar="N", help="mutants of each module, in place of a number that follows its size")
    add("--jobs", type=int, default=1, help="simulations at a time")
    add("--unmutated", choices=["benches", "designs"], help="only check that these tests pass")
    add("--nocgen", type=Path, default=REPOSITORY / "target/debug/nocgen", help="the binary that generates designs")
    add("--table", type=Path, default=REPOSITORY / "testbenches/small_tests.toml", help="the tests of each module")
    add("--equivalents", type=Path, default=Path(__file__).with_name("equivalents.toml"), help="mutants to set aside")
    add("--cache", type=Path, default=REPOSITORY / "target/mutations", help="where results are kept")
    options = parser.parse_args()
    if options.jobs < 1 or (options.each is not None and options.each < 1):
        parser.error("--jobs and --each must be at least 1")
    if options.unmutated and (options.each or options.seed != 1):
        parser.error("--unmutated draws no mutants, so --seed and --each would have no effect")
    return options


def try_mutants(module: str, benches: Sequence[Bench], seed: int, each: int | None) -> list[tuple[Mutant, str | None]]:
    """The module's mutants, each with the first test that catches it. One that does not compile is drawn again."""
    text = RTL[module].read_text()
    wanted = each or quota(text)
    own = [bench for bench in benches if module in bench.test.modules]
    results: list[tuple[Mutant, str | None]] = []
    for mutant in filter(compiles_alone, candidates(module, text, seed)):
        catcher = next((bench.test.name for bench in own if bench.outcome(mutant) == Outcome.FAILED), None)
        if catcher or all(bench.outcome(mutant) == Outcome.PASSED for bench in own):
            results.append((mutant, catcher))
        if len(results) == wanted:
            break
    return results


def report(mutant: Mutant, catcher: str | None, equivalents: Sequence[Equivalent]) -> str:
    """Prints what became of a mutant, and returns that in a word."""
    place = f"{RTL[mutant.module].relative_to(REPOSITORY)}:{mutant.number}"
    reason = next((entry.reason for entry in equivalents if entry.is_about(mutant)), None)
    if catcher and reason:
        raise Problem(f"{place}: `{mutant.new}` is listed as equivalent, but {catcher} catches it")
    if catcher:
        print(f"caught {place}: {mutant.kind}, by {catcher}", flush=True)
        return "caught"
    fate = "equivalent" if reason else "SURVIVED"
    print(f"{fate} {place}: {reason or mutant.kind}\n    - {mutant.old}\n    + {mutant.new}", flush=True)
    return fate


def measure(options: argparse.Namespace, scratch: Path, pool: ThreadPoolExecutor) -> bool:
    modules = list(dict.fromkeys(options.module or RTL))
    tests = read_table(options.table.resolve())
    if untested := [module for module in modules if not any(module in test.modules for test in tests)]:
        raise Problem(f"{options.table} has no test of {', '.join(untested)}")
    tests = [test for test in tests if set(test.modules) & set(modules)]
    equivalents = [
        entry for entry in read_equivalents(options.equivalents) if not options.module or entry.module in modules
    ]
    if options.unmutated:
        tests = [test for test in tests if (test.design is None) == (options.unmutated == "benches")]
    else:
        list(pool.map(Equivalent.check, equivalents))

    options.cache.mkdir(parents=True, exist_ok=True)
    benches = list(pool.map(lambda test: Bench(test, options.nocgen.resolve(), scratch, options.cache), tests))
    print(f"{len(benches)} tests pass without a mutation", flush=True)
    if options.unmutated:
        return True

    tried = pool.map(lambda module: try_mutants(module, benches, options.seed, options.each), modules)
    fates = Counter(report(*result, equivalents) for results in tried for result in results)
    caught, counted = fates["caught"], fates["caught"] + fates["SURVIVED"]
    share = f" ({100 * caught / counted:.1f}%)" if counted else ""
    print(f"{fates.total()} mutants, {fates['equivalent']} equivalent; caught {caught} of the other {counted}{share}")
    return 100 * caught >= REQUIRED_PERCENT * counted


def main() -> int:
    options = read_options()
    with tempfile.TemporaryDirectory() as scratch:
        pool = ThreadPoolExecutor(options.jobs)
        try:
            return 0 if measure(options, Path(scratch), pool) else 1
        except (Problem, OSError) as problem:
            print(f"error: {problem}", file=sys.stderr)
            return 2
        finally:
            pool.shutdown(cancel_futures=True)


sys.exit(main())
