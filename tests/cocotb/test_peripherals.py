"""Segments and bridges under the cocotbext models of their protocols, on PERIPHERALS of tests/suite/axi_support.rs."""

import random

import cocotb
from axi_system import DECERR, FIXED, OKAY, SLVERR, WRAP, Channels, manager, memories
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb_support import start, together
from cocotbext.axi import AxiLiteBus, AxiLiteMaster

APB, BYTES, AHB, WB, HOLE, KEYS, STATUS, OWN, FLAKY, FLASH = (
    0x7000, 0x7004, 0x7008, 0x7010, 0x7020, 0x7028, 0x702C, 0x7030, 0x7034, 0x9000,
)  # fmt: skip
UNMAPPED, DENIED, LATE, DETACHED = range(1, 5)
MANAGERS = ["cpu", "core", "probe"]
test = cocotb.test(timeout_time=200, timeout_unit="us")


async def begin(dut):
    await start(dut)
    return memories(dut), *(manager(dut, name) for name in MANAGERS)


def reads(model):
    return [(access.address, access.bytes) for access in model.accesses if not access.is_write]


def writes(model):
    return [(access.address, access.bytes) for access in model.accesses if access.is_write]


def error_log(dut):
    """Gives a function that takes the monitor's record: its cause, whether it is a write, its manager and address."""
    monitor = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.clk, dut.rst_n, False)

    async def take():
        await ClockCycles(dut.clk, 4)
        assert dut.error_irq.value == 1
        word, address = await monitor.read_dword(0x10), await monitor.read_dword(0x14)
        await monitor.write_dword(0, 2)
        return word & 7, bool(word >> 4 & 1), MANAGERS[word >> 8 & 0xFF], address

    return take


async def set_detached(dut, name, value):
    getattr(dut, f"{name}_detach").value = value
    while getattr(dut, f"{name}_detached").value != value:
        await RisingEdge(dut.clk)


@test
async def a_burst_crosses_members_and_meets_each_register_once(dut):
    rams, cpu, _, _ = await begin(dut)
    data = random.randbytes(32)
    assert (await cpu.write(APB, data)).resp == OKAY
    assert (await cpu.read(APB, 32)).data == data
    registers = {"apb": (APB, 4, 4), "bytes": (BYTES, 4, 1), "ahb": (AHB, 8, 2), "wb": (WB, 16, 4)}
    for name, (base, size, width) in registers.items():
        assert reads(rams[name]) == writes(rams[name]) == [(at, width) for at in range(base, base + size, width)]
        assert rams[name].read(base, size) == data[base - APB :][:size]


@test
async def strobes_sizes_and_prot_reach_the_members(dut):
    await start(dut)
    rams, cpu = memories(dut), Channels(dut, "cpu")

    async def write(address, offsets, prot):
        cpu.request("aw", address, prot=prot)
        cpu.send_data([{address + offset: 0xA0 + offset for offset in offsets}])
        assert int((await cpu.b.recv()).bresp) == OKAY

    await write(APB, [0, 2, 5], 0b101)
    assert (rams["apb"].read(APB, 4), rams["apb"].prot) == (b"\xa0\0\xa2\0", 0b101)
    assert writes(rams["bytes"]) == [(BYTES + 1, 1)]
    await write(WB, [5, 6], 0)
    assert (rams["wb"].read(WB, 8), writes(rams["wb"])) == (b"\0\0\0\0\0\xa5\xa6\0", [(WB + 4, 2)])
    await write(FLASH, [1, 2, 3, 4, 6, 7], 0b001)
    assert writes(rams["flash"]) == [(FLASH + 1, 1), (FLASH + 2, 2), (FLASH + 4, 1), (FLASH + 6, 2)]
    assert rams["flash"].prot == 0b0011

    for address, beats, size, burst in [(BYTES + 2, 3, 0, FIXED), (WB + 8, 4, 2, WRAP)]:
        cpu.request("ar", address, beats, size, burst)
        assert [int((await cpu.r.recv()).rlast) for _ in range(beats)] == [0] * (beats - 1) + [1]
    assert reads(rams["bytes"]) == [(BYTES + 2, 1)] * 3
    assert reads(rams["wb"]) == [(WB + offset, 4) for offset in (8, 12, 0, 4)]


@test
async def every_protocols_error_reaches_every_kind_of_manager(dut):
    rams, *managers = await begin(dut)
    for name, address in [("apb", APB), ("bytes", BYTES + 3), ("ahb", AHB + 2), ("wb", WB), ("flash", FLASH)]:
        word = address - address % 4
        for model in managers:
            rams[name].refused = {address}
            assert (await model.write(word, bytes(4), size=2)).resp == SLVERR
            assert (await model.read(word, 4, size=2)).resp == SLVERR
            rams[name].refused, data = set(), random.randbytes(4)
            assert (await model.write(word, data, size=2)).resp == OKAY
            answer = await model.read(word, 4, size=2)
            assert (answer.resp, answer.data) == (OKAY, data)
    assert dut.error_irq.value == 0, "the log is for the fabric's own errors"


@test
async def long_stalls_lose_nothing_while_all_managers_share_a_segment(dut):
    rams, *managers = await begin(dut)
    for ram in rams.values():
        ram.waits = lambda: random.choice([0, 20])

    async def thread(model, address):
        for _ in range(2):
            data = random.randbytes(8)
            assert (await model.write(address, data)).resp == OKAY
            assert (await model.read(address, 8)).data == data

    await together(map(thread, managers, [APB, AHB, WB]))


@test
async def walls_stand_between_the_members_of_one_page(dut):
    rams, cpu, core, probe = await begin(dut)
    take = error_log(dut)
    for name, base in [("keys", KEYS), ("status", STATUS), ("own", OWN)]:
        rams[name].write(base, name.encode()[:3] + b"!")
    for who, address, is_write, cause in [
        ("cpu", HOLE, False, UNMAPPED), ("cpu", KEYS, False, DENIED), ("cpu", STATUS, True, DENIED),
        ("core", KEYS, True, DENIED), ("probe", OWN, False, DENIED), ("probe", OWN, True, DENIED),
    ]:  # fmt: skip
        model = {"cpu": cpu, "core": core, "probe": probe}[who]
        answer = await (model.write(address, bytes(4), size=2) if is_write else model.read(address, 4, size=2))
        assert answer.resp == (DECERR if who == "cpu" else SLVERR)
        assert is_write or answer.data == bytes(4)
        assert await take() == (cause, is_write, who, address)
    assert not any(ram.accesses for ram in rams.values())

    # One beat covers a member that is closed and one that is open.
    answer = await cpu.read(KEYS, 8)
    assert (answer.resp, answer.data) == (DECERR, bytes(4) + b"sta!")
    answer = await cpu.read(KEYS, 8, prot=0)
    assert (answer.resp, answer.data) == (OKAY, b"key!sta!")
    assert (await core.read(OWN, 4)).data == b"own!"


@test
async def a_late_member_is_cut_off_alone_until_it_is_attached_again(dut):
    rams, cpu, core, _ = await begin(dut)
    take, flaky = error_log(dut), rams["flaky"]
    flaky.write(FLAKY, b"late")
    rams["apb"].write(APB, b"fine")
    flaky.waits = lambda: 150
    answer = await cpu.read(FLAKY, 4, size=2)
    assert (answer.resp, answer.data) == (SLVERR, bytes(4))
    assert await take() == (LATE, False, "cpu", FLAKY)

    # Its answer comes during one of these, and is not taken for theirs.
    assert dut.m_apb_flaky_psel.value == 1
    while dut.m_apb_flaky_psel.value == 1:
        assert (int(dut.m_apb_flaky_paddr.value), int(dut.m_apb_flaky_pwrite.value)) == (FLAKY, 0)
        assert await core.read(APB, 4) == (OKAY, b"fine")
    flaky.waits = lambda: 0
    assert (await core.write(FLAKY, bytes(4))).resp == SLVERR
    assert await take() == (LATE, True, "core", FLAKY)

    await set_detached(dut, "flaky", 1)
    assert (await cpu.read(FLAKY, 4, size=2)).resp == SLVERR
    assert await take() == (DETACHED, False, "cpu", FLAKY)
    assert len(flaky.accesses) == 1
    await set_detached(dut, "flaky", 0)
    assert await core.read(FLAKY, 4) == (OKAY, b"late")

    # Detaching ends an access that hangs, and does not wait for the members' clock, which may have stopped.
    flaky.waits = lambda: 1000
    assert (await core.read(FLAKY, 4)).resp == SLVERR and dut.m_apb_flaky_psel.value == 1
    await set_detached(dut, "flaky", 1)
    assert dut.m_apb_flaky_psel.value == 0


@test
async def a_detached_manager_waits_and_loses_nothing(dut):
    rams, _, *managers = await begin(dut)
    for name, model in zip(MANAGERS[1:], managers):
        data, rams["flash"].accesses = random.randbytes(32), []
        done = cocotb.start_soon(model.write(FLASH, data))
        while not rams["flash"].accesses:
            await RisingEdge(dut.clk)
        await set_detached(dut, name, 1)
        count = len(rams["flash"].accesses)
        await ClockCycles(dut.clk, 60)
        assert len(rams["flash"].accesses) == count < 8
        await set_detached(dut, name, 0)
        assert (await done).resp == OKAY
        assert (rams["flash"].read(FLASH, 32), len(rams["flash"].accesses)) == (data, 8)
