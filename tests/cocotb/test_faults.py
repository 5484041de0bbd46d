"""Faults that other networks have shipped, each provoked on the design of tests/suite/axi_support.rs."""

import os
import random

import cocotb
from axi_system import DECERR, EXOKAY, INCR, OKAY, PORTS, SLVERR, Channels, beat_addresses, memory
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb.types import LogicArray
from cocotb_support import DESIGN, start, together
from transfers import filled, signal, take, values, write

NEAR, FAR, NARROW, HOLE = 0x1000, 0x2000, 0x3000, 0x4000
IN_REQUEST_ORDER = os.environ["ORDER"] == "request"
test = cocotb.test(timeout_time=60, timeout_unit="us")


async def ports(dut, *names, stalling=True):
    await start(dut)
    return [Channels(dut, name, stalling) for name in names]


async def until_high(dut, *signals):
    await RisingEdge(dut.clk)
    while not all(wire.value for wire in signals):
        await RisingEdge(dut.clk)


@test
async def an_unmapped_address_gives_decerr_and_touches_nothing(dut):
    cpu, *subordinates = await ports(dut, "cpu0", "near", "far", "narrow")
    write(cpu, HOLE, 20, 1, id=1)
    cpu.request("ar", HOLE, 40, id=1)
    assert values(await take(cpu.r, 40), "rid", "rresp", "rlast") == [(1, DECERR, 0)] * 39 + [(1, DECERR, 1)]
    assert values(await take(cpu.b, 1), "bid", "bresp") == [(1, DECERR)]
    await ClockCycles(dut.clk, 30)
    assert all(sub.aw.empty() and sub.w.empty() and sub.ar.empty() for sub in subordinates)
    write(cpu, NEAR, 1, 0x5A)
    assert values(await take(subordinates[0].w, 1), "wdata") == [(0x5A5A5A5A5A5A5A5A,)]


@test
async def a_subordinate_may_wait_for_both_awvalid_and_wvalid(dut):
    cpu, near = await ports(dut, "cpu0", "near", stalling=False)
    near.aw.pause = near.w.pause = True
    write(cpu, NEAR, 3, 7)
    await until_high(dut, signal(dut, "near", "awvalid"), signal(dut, "near", "wvalid"))
    # It even takes all the data before the address.
    near.w.pause = False
    await take(near.w, 3)
    near.aw.pause = False
    near.send("b", id=int((await near.aw.recv()).awid))
    assert values(await take(cpu.b, 1), "bresp") == [(OKAY,)]


@test
async def data_may_come_before_its_address(dut):
    (cpu,) = await ports(dut, "cpu0")
    ram = memory(dut, "near")
    cpu.send_data(filled(NEAR, 2, 1))
    cpu.send_data(filled(NEAR + 16, 2, 2))
    await ClockCycles(dut.clk, 30)
    cpu.request("aw", NEAR, 2)
    cpu.request("aw", NEAR + 16, 2)
    await take(cpu.b, 2)
    assert ram.read(NEAR, 32) == bytes([1] * 16 + [2] * 16)


@test
async def write_bursts_do_not_interleave(dut):
    near, *cpus = await ports(dut, "near", "cpu0", "cpu1")
    for number, cpu in enumerate(cpus * 3):
        write(cpu, NEAR + 256 * number, 8, number)
    for _ in range(6):
        number = (int((await near.aw.recv()).awaddr) - NEAR) // 256
        data = number * 0x0101010101010101
        assert values(await take(near.w, 8), "wdata", "wlast") == [(data, 0)] * 7 + [(data, 1)]


@test
async def one_id_to_a_slow_and_a_fast_subordinate_stays_in_order(dut):
    cpu, slow, fast = await ports(dut, "cpu0", "far", "near")
    for address, tag in [(FAR, 1), (NEAR, 2), (NEAR, 1), (NEAR, 1)]:
        cpu.request("ar", address, id=tag)
        write(cpu, address, 1, 0, id=tag)
    first, other, second, third = (1, SLVERR, 10), (2, OKAY, 13), (1, OKAY, 11), (1, SLVERR, 12)
    if IN_REQUEST_ORDER:
        # All are in flight at once, and the later ones are answered first.
        turns, expected = [(fast, [other, second, third]), (slow, [first])], [first, other, second, third]
    else:
        # The other ID overtakes, and the same one waits for the slow subordinate.
        turns, expected = [(fast, [other]), (slow, [first]), (fast, [second, third])], [other, first, second, third]
    for sub, answers in turns:
        reads, writes = await take(sub.ar, len(answers)), await take(sub.aw, len(answers))
        await take(sub.w, len(answers))
        await ClockCycles(dut.clk, 50)
        assert fast.ar.empty() and fast.aw.empty()
        for read, written, (_, resp, data) in zip(reads, writes, answers, strict=True):
            sub.send("r", id=int(read.arid), resp=resp, data=data, last=1)
            sub.send("b", id=int(written.awid), resp=resp)
        await ClockCycles(dut.clk, 50)
    assert values(await take(cpu.r, 4), "rid", "rresp", "rdata") == expected
    assert values(await take(cpu.b, 4), "bid", "bresp") == [answer[:2] for answer in expected]


@test
async def stalled_responses_do_not_change(dut):
    (cpu,) = await ports(dut, "cpu0", stalling=False)
    memory(dut, "near").write(NEAR, random.randbytes(64))
    cpu.r.pause = cpu.b.pause = True
    for tag, address in enumerate([NEAR, HOLE, NEAR + 32]):
        cpu.request("ar", address, 4, id=tag)
        write(cpu, address + 64, 1, 0, id=tag)
    names = ["rvalid", "bvalid", "rid", "rresp", "rdata", "rlast", "bid", "bresp"]
    wires = [signal(dut, "cpu0", name) for name in names]
    await until_high(dut, *wires[:2])
    first = [str(wire.value) for wire in wires]
    for _ in range(100):
        await RisingEdge(dut.clk)
        assert [str(wire.value) for wire in wires] == first


@test
async def width_conversion_keeps_a_stalled_last_beat(dut):
    (wide,) = await ports(dut, "wide", stalling=False)
    ram = memory(dut, "narrow")
    data = random.randbytes(32)
    wide.request("aw", NARROW, 2)
    wide.send_data([{at: data[at - NARROW] for at in beat} for beat in beat_addresses(NARROW, 2, 4, INCR)])
    await wide.b.recv()
    assert ram.read(NARROW, 32) == data
    wide.r.pause = True
    wide.request("ar", NARROW, 2)
    await ClockCycles(dut.clk, 100)
    wide.r.pause = False
    halves = [int.from_bytes(half, "little") for half in (data[:16], data[16:])]
    assert values(await take(wide.r, 2), "rdata", "rlast") == [(halves[0], 0), (halves[1], 1)]


@test
async def width_conversion_puts_single_bytes_in_their_lanes(dut):
    wide, small = await ports(dut, "wide", "small")
    rams = {NARROW: memory(dut, "narrow"), NEAR: memory(dut, "near")}
    for port, base in [(wide, NARROW), (small, NEAR)]:
        # A byte as a narrow transfer, and as the one strobe of a full but unaligned beat.
        places = {base + 33 * number: 0 if number % 2 else port.full_size for number in range(16)}
        for address, size in places.items():
            port.request("aw", address, size=size)
            port.send_data([{address: 0xA5}])
        await take(port.b, len(places))
        assert rams[base].read(base, 600) == bytes(0xA5 * (base + at in places) for at in range(600))


@test
async def unknown_payloads_stay_out_of_the_handshakes(dut):
    await start(dut)
    handshakes = [f"{channel}{end}" for channel in ("aw", "w", "b", "ar", "r") for end in ("valid", "ready")]
    for name in DESIGN["inputs"]:
        if "_axi_" in name and name.rsplit("_", 1)[1] not in handshakes:
            getattr(dut, name).value = LogicArray("X" * len(getattr(dut, name)))
    cpu = Channels(dut, "cpu0")
    memory(dut, "near")
    write(cpu, NEAR, 2, 1)
    cpu.request("ar", NEAR, 2)
    wires = [signal(dut, name, wire) for name in PORTS for wire in handshakes]
    while cpu.b.empty() or cpu.r.count() < 2:
        await RisingEdge(dut.clk)
        assert [wire._name for wire in wires if not wire.value.is_resolvable] == []


@test
async def attributes_and_user_signals_are_carried(dut):
    cpu, near = await ports(dut, "cpu1", "near")
    fields = {"lock": 1, "cache": 0b1010, "prot": 0b101, "qos": 0b0110, "region": 0b1001, "user": 5}
    cpu.request("aw", NEAR, **fields)
    cpu.send_data(filled(NEAR, 1, 0), user=6)
    cpu.request("ar", NEAR + 8, **fields)
    written = await near.aw.recv()
    assert values([written], *(f"aw{name}" for name in fields)) == [tuple(fields.values())]
    assert values(await take(near.w, 1), "wuser") == [(6,)]
    near.send("b", id=int(written.awid), resp=EXOKAY, user=3)
    read = await near.ar.recv()
    assert values([read], *(f"ar{name}" for name in fields)) == [tuple(fields.values())]
    near.send("r", id=int(read.arid), resp=EXOKAY, user=4, last=1)
    assert values(await take(cpu.b, 1), "bresp", "buser") == [(EXOKAY, 3)]
    assert values(await take(cpu.r, 1), "rresp", "ruser") == [(EXOKAY, 4)]


async def exclusive_word(port, word):
    """A subordinate with one word, and the exclusive monitor of the AXI specification: a reservation for each ID."""
    reserved = set()

    async def reads():
        while True:
            tag = int((await port.ar.recv()).arid)
            reserved.add(tag)
            port.send("r", id=tag, resp=EXOKAY, data=word[0], last=1)

    cocotb.start_soon(reads())
    while True:
        address, data = await port.aw.recv(), await port.w.recv()
        wins = bool(int(address.awlock)) and int(address.awid) in reserved
        if int(data.wstrb) and (wins or not int(address.awlock)):
            word[0] = int(data.wdata)
            reserved.clear()
        port.send("b", id=int(address.awid), resp=EXOKAY if wins else OKAY)


@test
async def exclusive_accesses_keep_managers_apart(dut):
    near, far, first, second = await ports(dut, "near", "far", "cpu0", "wide")

    async def load(port, address):
        port.request("ar", address, size=3, lock=1)
        return int((await port.r.recv()).rdata) & 0xFF

    async def store(port, address, value):
        port.request("aw", address, size=3, lock=1)
        port.send_data([{address: value}])
        return int((await port.b.recv()).bresp)

    async def increment(port, address):
        while await store(port, address, await load(port, address) + 1) != EXOKAY:
            await ClockCycles(dut.clk, random.randrange(60))

    # The IDs of `near` tell the two managers apart. The one bit of `far` does not.
    for sub, address in [(near, NEAR), (far, FAR)]:
        word = [0]
        cocotb.start_soon(exclusive_word(sub, word))
        await load(first, address)
        await load(second, address)
        assert await store(second, address, 1) == EXOKAY
        await load(second, address)
        assert await store(first, address, 99) == OKAY
        assert word[0] & 0xFF == 1
        for _ in range(2):
            await together(increment(port, address) for port in (first, second))
        assert word[0] & 0xFF == 5
