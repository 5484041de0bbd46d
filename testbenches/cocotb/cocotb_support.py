"""What the cocotb tests share. Run as a script, it builds the design in Icarus and runs test modules on it."""

import json
import os
import random
import sys
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, Timer

FOLDER = Path(__file__).resolve().parent
DESIGN = json.loads((FOLDER / "cocotb.json").read_text())
PACKETS = int(os.environ.get("PACKETS", "8"))
# In nanoseconds: the fabric's clock, and those of the endpoints in turn.
PERIOD = 10
OTHER_PERIODS = [14, 6, 22]


def clock_and_reset(dut, name):
    """The ports of a named clock, or for None those of the fabric's."""
    return (dut.clk, dut.rst_n) if name is None else (getattr(dut, f"clk_{name}"), getattr(dut, f"rst_{name}_n"))


async def start(dut):
    """Idles the inputs, starts the clocks, and takes the design through reset."""
    for name in DESIGN["inputs"]:
        getattr(dut, name).value = 0
    periods = {name: OTHER_PERIODS[index % len(OTHER_PERIODS)] for index, name in enumerate(DESIGN["clocks"])}
    periods[None] = PERIOD
    await Timer(1, "ns")
    for name, period in periods.items():
        cocotb.start_soon(Clock(clock_and_reset(dut, name)[0], period, "ns").start())
    await Timer(3 * max(periods.values()), "ns")
    for name in periods:
        clock, reset = clock_and_reset(dut, name)
        await ClockCycles(clock, 1)
        reset.value = 1


def stalls(share=0.25):
    """A pause generator for cocotbext-axi: single cycles mostly, and now and then a long stall."""
    while True:
        yield from [True] * (random.randint(5, 20) if random.random() < 0.02 else int(random.random() < share))
        yield False


async def together(coroutines):
    """Runs them side by side, and gives their results."""
    return [await task for task in [cocotb.start_soon(coroutine) for coroutine in coroutines]]


def main(modules):
    if cocotb.__version__.startswith("1."):
        from cocotb.runner import get_results, get_runner
    else:
        from cocotb_tools.runner import get_results, get_runner

    root = FOLDER.parent
    runner = get_runner("icarus")
    runner.build(
        sources=[root / path for path in (root / DESIGN["files"]).read_text().split()],
        hdl_toplevel=DESIGN["top"],
        build_dir=root / "build" / "cocotb",
        timescale=("1ns", "1ns"),
        always=True,
    )
    results = runner.test(test_module=modules, hdl_toplevel=DESIGN["top"], seed=os.environ.get("SEED", "1"))
    tests, failures = get_results(results)
    return int(failures > 0 or tests == 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
