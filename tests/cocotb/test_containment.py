"""Timeouts, detaching and the log of errors, on the design of tests/suite/axi_containment.rs."""

import random

import cocotb
from axi_system import DECERR, OKAY, PORTS, SLVERR, Channels, manager, memory
from cocotb.triggers import ClockCycles, RisingEdge, Timer
from cocotb.types import LogicArray
from cocotb.utils import get_sim_time
from cocotb_support import DESIGN, PERIOD, clock_and_reset, start, together
from cocotbext.axi import AxiLiteBus, AxiLiteMaster
from transfers import signal, take, values, write

RAM, FLAKY, ISLAND, VAULT, HOLE, STRIPES = 0x1000, 0x2000, 0x3000, 0x4000, 0x5000, 0x1_8000
TIMEOUT = 60
# What a request and its answer need to cross the fabric.
WAY = 35
UNMAPPED, DENIED, TIMED_OUT, DETACHED = range(1, 5)
NUMBERS = {"cpu": 0, "raw": 1}
test = cocotb.test(timeout_time=200, timeout_unit="us")


def now():
    return get_sim_time("ns") // PERIOD


async def set_detached(dut, name, is_out):
    await RisingEdge(dut.clk)
    getattr(dut, f"{name}_detach").value = is_out
    while getattr(dut, f"{name}_detached").value != is_out:
        await RisingEdge(dut.clk)


async def power_down(dut, name, cycles):
    """Makes an endpoint's signals unknown, and resets it alone if it has a clock of its own."""
    prefix, own = PORTS[name]["interface"] + "_", PORTS[name]["clock"]
    wires = [getattr(dut, wire) for wire in DESIGN["inputs"] if wire.startswith(prefix)]
    clock, reset = clock_and_reset(dut, own)
    if own:
        reset.value = 0
    for _ in range(cycles):
        await RisingEdge(clock)
        await Timer(1, "ns")
        for wire in wires:
            wire.value = LogicArray("X" * len(wire))
    await RisingEdge(clock)
    await Timer(1, "ns")
    for wire in wires:
        wire.value = 0
    await ClockCycles(clock, 2)
    reset.value = 1


class Log:
    def __init__(self, dut):
        self.dut, self.port = dut, AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.clk, dut.rst_n, False)

    async def take(self):
        """The error that is recorded, or None. It is cleared."""
        await ClockCycles(self.dut.clk, 4)
        word, low, high = [await self.port.read_dword(offset) for offset in (0x10, 0x14, 0x18)]
        assert self.dut.error_irq.value == word >> 31
        await self.port.write_dword(0, 2)
        assert self.dut.error_irq.value == 0
        return (word & 7, word >> 8 & 0xFF, "write" if word & 16 else "read", high << 32 | low) if word else None


def errors(beats, tag=0):
    return [(tag, SLVERR, 0, 0)] * (beats - 1) + [(tag, SLVERR, 0, 1)]


async def read_beats(port, count):
    return values(await take(port.r, count), "rid", "rresp", "rdata", "rlast")


@test
async def a_subordinate_that_is_never_ready_times_out_and_then_fails_at_once(dut):
    await start(dut)
    cpu, log = Channels(dut, "cpu", stalling=False), Log(dut)
    await ClockCycles(dut.clk, 10)
    began = now()
    write(cpu, FLAKY + 64, 20, 1, id=1)
    write(cpu, FLAKY, 2, 1, id=1)
    cpu.request("ar", FLAKY, 4, id=2)
    assert await read_beats(cpu, 4) == errors(4, 2)
    assert TIMEOUT <= now() - began <= TIMEOUT + WAY
    assert values(await take(cpu.b, 2), "bid", "bresp") == [(1, SLVERR)] * 2
    began = now()
    cpu.request("ar", FLAKY, 1)
    assert await read_beats(cpu, 1) == errors(1) and now() - began <= WAY
    # AXI lets nobody withdraw a request.
    assert [signal(dut, "flaky", wire).value for wire in ("arvalid", "awvalid", "wvalid")] == [1] * 3
    assert await log.take() == (TIMED_OUT, NUMBERS["cpu"], "read", FLAKY)


@test
async def the_rest_of_an_answer_is_made_up_and_a_late_one_is_swallowed(dut):
    await start(dut)
    cpu, flaky = (Channels(dut, name, stalling=False) for name in ("cpu", "flaky"))
    cpu.request("ar", FLAKY, 4, size=2, id=1)
    tag = int((await flaky.ar.recv()).arid)
    flaky.send("r", id=tag, data=7)
    assert await read_beats(cpu, 4) == [(1, OKAY, 0x7_0000_0007, 0), *errors(3, 1)]
    for last in (0, 0, 1):
        flaky.send("r", id=tag, data=8, last=last)
    await ClockCycles(dut.clk, WAY)
    assert flaky.r.idle() and cpu.r.empty()

    cpu.request("ar", FLAKY, 1, size=2, id=1)
    assert await read_beats(cpu, 1) == errors(1, 1) and flaky.ar.empty()
    await set_detached(dut, "flaky", 1)
    await set_detached(dut, "flaky", 0)
    cpu.request("ar", FLAKY, 1, size=2, id=1)
    flaky.send("r", id=int((await flaky.ar.recv()).arid), data=9, last=1)
    assert await read_beats(cpu, 1) == [(1, OKAY, 0x9_0000_0009, 1)]


@test
async def a_forgotten_request_times_out_while_others_are_answered(dut):
    await start(dut)
    raw, cpu, flaky = (Channels(dut, name, stalling=False) for name in ("raw", "cpu", "flaky"))
    raw.request("ar", FLAKY, 1, size=2)
    await flaky.ar.recv()

    async def answer():
        while True:
            flaky.send("r", id=int((await flaky.ar.recv()).arid), last=1)

    cocotb.start_soon(answer())
    for _ in range(12):
        cpu.request("ar", FLAKY, 1, size=2)
    assert await read_beats(raw, 1) == errors(1)
    statuses = [beat[1] for beat in await read_beats(cpu, 12)]
    assert statuses[0] == OKAY and statuses[-1] == SLVERR


@test
async def time_that_a_manager_takes_is_not_the_subordinates(dut):
    await start(dut)
    raw, flaky = (Channels(dut, name, stalling=False) for name in ("raw", "flaky"))
    raw.r.pause = True
    raw.request("ar", FLAKY, 16)
    request = await flaky.ar.recv()
    for beat in range(32):
        flaky.send("r", id=int(request.arid), last=int(beat == 31))
    await ClockCycles(dut.clk, 3 * TIMEOUT)
    raw.r.pause = False
    assert {beat[1] for beat in await read_beats(raw, 16)} == {OKAY}
    raw.request("aw", FLAKY, 2)
    raw.send("w", strb=0xFF)
    await ClockCycles(dut.clk, 3 * TIMEOUT)
    raw.send("w", strb=0xFF, last=1)
    await take(flaky.w, 4)
    flaky.send("b", id=int((await flaky.aw.recv()).awid))
    assert values(await take(raw.b, 1), "bresp") == [(OKAY,)]


@test
async def a_subordinate_is_drained_before_it_is_detached(dut):
    await start(dut)
    cpu, island, log = Channels(dut, "cpu"), Channels(dut, "island"), Log(dut)
    cpu.request("ar", ISLAND, 1)
    request = await island.ar.recv()
    leaving = cocotb.start_soon(set_detached(dut, "island", 1))
    await ClockCycles(dut.clk, 5)
    write(cpu, ISLAND + 8, 3, 1)
    await ClockCycles(dut.clk, 40)
    assert not dut.island_detached.value and island.aw.empty() and cpu.b.empty()
    island.send("r", id=int(request.arid), data=5, last=1)
    assert await read_beats(cpu, 1) == [(0, OKAY, 5, 1)]
    await leaving
    assert values(await take(cpu.b, 1), "bresp") == [(SLVERR,)] and island.aw.empty() and island.w.empty()
    assert await log.take() == (DETACHED, NUMBERS["cpu"], "write", ISLAND + 8)


@test
async def a_subordinate_that_hung_behind_a_crossing_is_reset_alone_and_comes_back(dut):
    await start(dut)
    cpu = manager(dut, "cpu")
    answers = await together([cpu.write(ISLAND, bytes(200)), cpu.read(ISLAND, 64), cpu.write(ISLAND, bytes(8))])
    assert [answer.resp for answer in answers] == [SLVERR] * 3
    await set_detached(dut, "island", 1)
    # This must not wait for the island's clock, which may have stopped.
    assert [signal(dut, "island", wire).value for wire in ("arvalid", "awvalid", "wvalid")] == [0] * 3
    resetting = cocotb.start_soon(power_down(dut, "island", 30))
    assert (await cpu.read(ISLAND, 8)).resp == SLVERR
    await resetting
    ram = memory(dut, "island")
    await set_detached(dut, "island", 0)
    assert (await cpu.write(ISLAND + 4, b"back")).resp == OKAY
    assert (await cpu.read(ISLAND, 12)).data == ram.read(ISLAND, 12) == bytes(4) + b"back" + bytes(4)


@test
async def a_manager_finishes_what_it_began_and_is_then_ignored(dut):
    await start(dut)
    cpu, ram = Channels(dut, "cpu", stalling=False), memory(dut, "ram")
    cpu.r.pause = True
    cpu.request("ar", RAM, 4)
    cpu.request("aw", RAM, 2)
    cpu.send("w", data=1, strb=1)
    await ClockCycles(dut.clk, 20)
    leaving = cocotb.start_soon(set_detached(dut, "cpu", 1))
    await ClockCycles(dut.clk, 20)
    write(cpu, RAM + 64, 1, 3)
    await ClockCycles(dut.clk, 40)
    assert values(await take(cpu.b, 1), "bresp") == [(OKAY,)] and not dut.cpu_detached.value
    cpu.r.pause = False
    await take(cpu.r, 4)
    await leaving
    assert ram.read(RAM + 8, 8) == bytes([3] * 8) and ram.read(RAM + 64, 8) == bytes(8)


@test
async def a_manager_is_powered_down_while_another_runs(dut):
    await start(dut)
    memory(dut, "ram")
    await set_detached(dut, "raw", 1)
    await power_down(dut, "raw", 10)
    await set_detached(dut, "raw", 0)
    await set_detached(dut, "cpu", 1)
    resetting = cocotb.start_soon(power_down(dut, "cpu", 20))
    assert (await manager(dut, "raw").write(RAM, b"still there")).resp == OKAY
    await resetting
    await set_detached(dut, "cpu", 0)
    assert (await manager(dut, "cpu").read(RAM, 11)).data == b"still there"


@test
async def endpoints_come_and_go_under_random_traffic(dut):
    await start(dut)
    rams = {RAM: memory(dut, "ram"), ISLAND: memory(dut, "island")}
    seen = set()

    async def come_and_go(name):
        while True:
            await ClockCycles(dut.clk, random.randint(1, 150))
            await set_detached(dut, name, 1)
            await ClockCycles(dut.clk, random.randint(1, 40))
            await set_detached(dut, name, 0)

    async def work(model, offset):
        for _ in range(10):
            base, data = random.choice(list(rams)), random.randbytes(random.randint(1, 100))
            old = rams[base].read(base + offset, len(data))
            status = (await model.write(base + offset, data)).resp
            assert rams[base].read(base + offset, len(data)) == {OKAY: data, SLVERR: old}[status]
            answer = await model.read(base + offset, len(data))
            assert answer.data == {OKAY: data if status == OKAY else old, SLVERR: bytes(len(data))}[answer.resp]
            seen.update([(base, status), (base, answer.resp)])

    for name in ("cpu", "raw", "island"):
        cocotb.start_soon(come_and_go(name))
    models = [manager(dut, name) for name in NUMBERS]
    await together(work(model, 128 * place) for place, model in enumerate(models * 2))
    assert seen == {(RAM, OKAY), (ISLAND, OKAY), (ISLAND, SLVERR)}


@test
async def the_log_keeps_the_first_error_with_its_cause(dut):
    await start(dut)
    cpu, raw, log = manager(dut, "cpu"), manager(dut, "raw"), Log(dut)
    memory(dut, "vault")
    assert (await cpu.read(VAULT, 8, prot=0)).resp == OKAY and await log.take() is None
    assert [(await raw.write(HOLE + 5, b"1")).resp, (await cpu.read(HOLE, 8)).resp] == [DECERR] * 2
    assert await log.take() == (UNMAPPED, NUMBERS["raw"], "write", HOLE + 5)
    for name, access, way in [
        ("cpu", cpu.read(VAULT + 8, 8, prot=2), "read"),
        ("cpu", cpu.write(VAULT + 8, b"1", prot=0), "write"),
        ("raw", raw.read(VAULT + 8, 8, prot=0), "read"),
    ]:
        assert (await access).resp == DECERR
        assert await log.take() == (DENIED, NUMBERS[name], way, VAULT + 8)
    # The second of two interleaved memories sees neither the high bits nor those that choose it.
    assert (await raw.read(STRIPES + 0x1348, 8)).resp == SLVERR
    assert await log.take() == (TIMED_OUT, NUMBERS["raw"], "read", STRIPES + 0x1348)
