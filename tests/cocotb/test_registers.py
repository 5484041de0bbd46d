"""AXI4-Lite registers, RAMs that answer early, exclusive IDs and reset, on REGISTERS of tests/suite/axi_support.rs."""

import cocotb
from axi_system import EXOKAY, MAP, OKAY, PORTS, SLVERR, Channels, manager
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb_support import DESIGN, clock_and_reset, start, together

RAM, SMALL, LARGE, SLOW = 0x0000, 0x1000, 0x2000, 0x3000
LITE = {"small": SMALL, "large": LARGE, "slow": SLOW}
test = cocotb.test(timeout_time=100, timeout_unit="us")


class Port:
    """The signals of a port, by their AXI names."""

    def __init__(self, dut, name):
        self.dut, self.prefix = dut, PORTS[name]["interface"]
        self.clock, self.reset = clock_and_reset(dut, PORTS[name]["clock"])

    def __getattr__(self, wire):
        return getattr(self.dut, f"{self.prefix}_{wire}")

    def high(self, *wires):
        return all(getattr(self, wire).value == 1 for wire in wires)


def registers(dut, name, bresp=OKAY):
    """Logs each access. It raises RVALID with ARREADY and BVALID with AWREADY, and a read gives the reads so far."""
    port, log = Port(dut, name), []

    async def run():
        reads = 0
        while True:
            await RisingEdge(port.clock)
            read = port.high("arvalid") and not port.high("arready") and not port.high("rvalid")
            write = port.high("awvalid", "wvalid") and not port.high("awready") and not port.high("bvalid")
            if read:
                reads += 1
                log.append(("read", int(port.araddr.value)))
                port.rdata.value = reads
            if write:
                log.append(("write", int(port.awaddr.value), int(port.wstrb.value)))
                port.bresp.value = bresp
            port.arready.value = read
            port.awready.value = port.wready.value = write
            port.rvalid.value = read or (port.high("rvalid") and not port.high("rready"))
            port.bvalid.value = write or (port.high("bvalid") and not port.high("bready"))

    cocotb.start_soon(run())
    return log


async def write(port, address, beats, **fields):
    """Each beat lists the offsets of its strobed bytes."""
    port.request("aw", address, len(beats), **fields)
    port.send_data([dict.fromkeys(beat, 0xA5) for beat in beats])
    return int((await port.b.recv()).bresp)


@test
async def an_answer_with_the_handshake_reaches_whoever_asked(dut):
    await start(dut)
    cpus = [manager(dut, name) for name in ("cpu0", "cpu1")]
    for name, base in LITE.items():
        registers(dut, name)
        for number, cpu in enumerate(cpus * 2, 1):
            assert (await cpu.read(base, 4, size=2)).data == number.to_bytes(4, "little")
            assert (await cpu.write(base, bytes(4), size=2)).resp == OKAY


@test
async def a_register_without_strobes_is_not_written(dut):
    await start(dut)
    cpu = Channels(dut, "cpu0")
    for name in ("small", "slow"):
        base, log = LITE[name], registers(dut, name, SLVERR)
        assert await write(cpu, base, [range(4)]) == SLVERR
        assert await write(cpu, base + 8, [range(4, 8)]) == SLVERR
        assert await write(cpu, base + 16, [[], [0, 7], []]) == SLVERR
        assert await write(cpu, base + 64, [[]]) == OKAY
        assert log == [("write", base + at, strobes) for at, strobes in [(0, 15), (12, 15), (24, 1), (28, 8)]]


@test
async def a_register_wider_than_the_links_is_accessed_once(dut):
    await start(dut)
    cpu, log = Channels(dut, "cpu0"), registers(dut, "large")
    await write(cpu, LARGE, [range(8)])
    cpu.request("ar", LARGE + 8)
    assert int((await cpu.r.recv()).rdata) == 1
    assert log == [("write", LARGE, 0xFF), ("read", LARGE + 8)]


@test
async def an_exclusive_write_fails_only_for_an_id_that_is_shared(dut):
    await start(dut)
    cpu, ram = Channels(dut, "cpu0", False), Channels(dut, "ram", False)

    async def load(*tags):
        for tag in tags:
            cpu.request("ar", RAM, size=2, lock=1, id=tag)
            ram.send("r", id=int((await ram.ar.recv()).arid), resp=EXOKAY, last=1)
            await cpu.r.recv()

    async def arrives_as_sent(tag):
        done = cocotb.start_soon(write(cpu, RAM, [range(4)], size=2, lock=1, id=tag))
        address, data = await ram.aw.recv(), await ram.w.recv()
        ram.send("b", id=int(address.awid))
        await done
        seen = int(address.awlock), int(data.wstrb)
        assert seen in [(1, 15), (0, 0)]
        return seen == (1, 15)

    # `ram` has room for the low seven bits of a manager's ID, so 0 and 128 are one to it.
    await load(0, 8)
    assert await arrives_as_sent(0)
    await load(*range(20))
    assert await arrives_as_sent(0)
    await load(0, 128 + 8, 64)
    assert [await arrives_as_sent(tag) for tag in (0, 8, 128 + 8, 64)] == [True, False, True, True]
    await load(0, 128, 8)
    assert [await arrives_as_sent(tag) for tag in (0, 128)] == [False, True]
    # However many other IDs come between, 0 must not write on the reservation of 128. A retry succeeds.
    await load(*range(32, 52))
    assert not await arrives_as_sent(0)
    await load(0)
    assert await arrives_as_sent(0)


@test
async def a_reset_in_the_middle_of_traffic_lowers_every_ready_and_valid(dut):
    await start(dut)
    for name in DESIGN["inputs"]:
        if name.startswith("s_axi_") and name.endswith("valid"):
            getattr(dut, name).value = 1
    for name, address in [("cpu0", RAM), ("cpu1", SLOW)]:
        port = Port(dut, name)
        port.araddr.value = port.awaddr.value = address
        port.wstrb.value = 1
    await ClockCycles(dut.clk, 60)
    assert all(Port(dut, name).high("awvalid", "wvalid", "arvalid", "rready") for name in ("ram", "slow"))

    async def watch(name):
        port = Port(dut, name)
        requests, responses = ("ready", "valid") if PORTS[name] in MAP["managers"] else ("valid", "ready")
        wires = [channel + (responses if channel in "br" else requests) for channel in ("aw", "w", "b", "ar", "r")]
        await RisingEdge(port.clock)
        port.reset.value = 0
        await RisingEdge(port.clock)
        for _ in range(8):
            await RisingEdge(port.clock)
            assert [wire for wire in wires if getattr(port, wire).value != 0] == [], name

    await together(map(watch, PORTS))
