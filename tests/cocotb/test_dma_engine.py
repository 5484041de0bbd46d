"""The DMA engine alone, between cocotbext-axi's manager and memory. Run as a script with the Verilog files as its
arguments, it builds the engine with the parameters in the variable PARAMETERS, and runs these tests on it."""

import logging
import os
import random
import struct
import sys
from collections import deque
from dataclasses import dataclass, replace
from types import SimpleNamespace

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiBus, AxiLiteBus, AxiLiteMaster, AxiProt, AxiResp, AxiSlave

GIVEN = {name: int(value) for name, value in (pair.split("=") for pair in os.environ["PARAMETERS"].split())}
TOP, BYTES, WINDOWS = 2 ** GIVEN["ADDRESS_WIDTH"], 2 ** GIVEN["SIZE"], GIVEN["WINDOWS"]
BURST = min(BYTES << GIVEN["LONGEST"], 4096)
ROUNDS = int(os.environ.get("ROUNDS", "6"))

CONTROL, STATUS, DOORBELL, COMPLETED, CONSUMED, QUEUE_SIZE = range(0, 0x18, 4)
WORK_QUEUE, COMPLETION_QUEUE, WINDOW = 0x20, 0x28, 0x800
ENABLE, INTERRUPT, SECURE = 1, 2, 4
BUSY, HALTED = 1, 2
READ, WRITE = 1, 2
OK, FETCH_ERROR, BAD_OPERATION, BAD_KEY, NO_RIGHT, OUTSIDE, READ_ERROR, WRITE_ERROR = 0, 1, 2, 4, 6, 8, 10, 11
# The queues are in the first kilobyte, and the windows above it.
ENTRIES, REQUESTS, COMPLETIONS, DATA = 8, 0x100, 0x220, 0x400
test = cocotb.test(timeout_time=200 * ROUNDS, timeout_unit="us")


@dataclass
class Window:
    first: int
    last: int
    key: int
    rights: int


@dataclass
class Request:
    operation: int
    source: int
    destination: int
    length: int
    source_key: int
    destination_key: int
    id: int = 0

    def packed(self):
        fields = self.source, self.destination, self.length, self.source_key, self.destination_key
        return struct.pack("<QQIIIHH", *fields, self.id, self.operation)

    def refusal(self, windows):
        """The status with which it must end before any of its data moves, or OK."""
        if self.operation not in (READ, WRITE):
            return BAD_OPERATION
        for side, (address, key) in enumerate(
            [(self.source, self.source_key), (self.destination, self.destination_key)]
        ):
            window = windows.get(key & 0xFF)
            is_remote = side == (self.operation == WRITE)
            if window is None or window.key != key or not window.rights:
                return BAD_KEY + side
            if not window.rights >> (2 * is_remote + side) & 1:
                return NO_RIGHT + side
            if self.length and not window.first <= address <= address + self.length - 1 <= window.last:
                return OUTSIDE + side
        return OK


class Model:
    """The memory behind cocotbext-axi's subordinate. It judges each request at the moment that its completion lands."""

    def __init__(self):
        self.bytes, self.windows, self.pending = {}, {}, deque()
        self.unreadable, self.unwritable, self.changed = set(), set(), {}
        self.completed = self.consumed = 0
        self.statuses = []

    def peek(self, address, length):
        # No byte starts as zero, which is what the subordinate returns with an error.
        return bytes(self.bytes.get(at, 1 + at * 167 % 251) for at in range(address, address + length))

    def poke(self, address, data):
        self.bytes.update(enumerate(data, address))

    async def read(self, address, length):
        if self.unreadable.intersection(range(address, address + length)):
            raise LookupError
        return self.peek(address, length)

    async def write(self, address, data):
        if self.unwritable.intersection(range(address, address + len(data))):
            raise LookupError
        self.poke(address, data)
        if address >= DATA:
            self.changed.update(enumerate(data, address))
        else:
            # The subordinate would turn an exception into SLVERR.
            cocotb.start_soon(self.judge(address, data, self.changed))
            self.changed = {}

    def fails_to_read(self, address, length):
        return any(address // BYTES <= at // BYTES <= (address + length - 1) // BYTES for at in self.unreadable)

    async def judge(self, address, entry, changed):
        assert self.pending, "a completion that nobody asked for"
        request, (lap, slot) = self.pending.popleft(), divmod(self.completed, ENTRIES)
        assert self.completed - self.consumed < ENTRIES, "the completion queue is overrun"
        assert (address, len(entry)) == (COMPLETIONS + 4 * slot, 4), "a write outside every window"
        refusal = FETCH_ERROR if self.fails_to_read(REQUESTS + 32 * slot, 32) else request.refusal(self.windows)
        length = 0 if refusal else request.length
        wanted = dict(enumerate(self.peek(request.source, length), request.destination))
        errors = [READ_ERROR] * bool(length and self.fails_to_read(request.source, length))
        errors += [WRITE_ERROR] * any(at in wanted for at in self.unwritable)
        id, status, phase = struct.unpack("<HBB", entry)
        assert status in (errors or [refusal]), f"a wrong status, {status}, for {request}"
        assert (id, phase) == (0 if refusal == FETCH_ERROR else request.id, 0 if lap % 2 else 0x80), "a wrong entry"
        assert changed.items() <= wanted.items(), f"a wrong byte is written for {request}"
        assert errors or changed == wanted, f"a byte has not landed for {request}"
        self.completed += 1
        self.statuses.append(status)


def stalls():
    while True:
        yield from [True] * (random.randint(5, 60) if random.random() < 0.02 else int(random.random() < 0.25))
        yield False


class Bench:
    def __init__(self, dut, stalling):
        # cocotbext-axi finds signals by their names, which have no direction at their end.
        names = {wire._name[:-2]: wire for wire in dut if wire._name[:2] in ("m_", "s_") and wire._name[-2] == "_"}
        self.pins = pins = SimpleNamespace(_name="dma", _log=dut._log, **names)
        logging.getLogger("cocotb.dma").setLevel(logging.ERROR)
        self.dut, self.model, self.posted, self.prot, self.issued = (
            dut,
            Model(),
            0,
            AxiProt.NONSECURE,
            AxiProt.NONSECURE,
        )
        clocking = dut.clk_i, dut.rst_ni
        self.cpu = AxiLiteMaster(AxiLiteBus.from_prefix(pins, "s"), *clocking, reset_active_level=False)
        self.ram = AxiSlave(AxiBus.from_prefix(pins, "m"), *clocking, target=self.model, reset_active_level=False)
        for side in [self.cpu, self.ram] * stalling:
            write, read = side.write_if, side.read_if
            for channel in (write.aw_channel, write.w_channel, write.b_channel, read.ar_channel, read.r_channel):
                channel.set_pause_generator(stalls())

    @classmethod
    async def started(cls, dut, stalling=True):
        dut.rst_ni.value = 0
        cocotb.start_soon(Clock(dut.clk_i, 10, "ns").start(start_high=False))
        await ClockCycles(dut.clk_i, 2)
        bench = cls(dut, stalling)
        await ClockCycles(dut.clk_i, 2)
        dut.rst_ni.value = 1
        await ClockCycles(dut.clk_i, 1)
        cocotb.start_soon(bench.watch())
        await bench.set_up()
        return bench

    async def watch(self):
        """The rules that let the engine do without the fabric's guard, and those of its completions."""
        pins, flying, is_in_burst, idle = self.pins, {"ar": 0, "aw": 0}, False, 0
        while True:
            await RisingEdge(self.dut.clk_i)
            idle = 0 if pins.m_rvalid.value or pins.m_wvalid.value or pins.s_bvalid.value else idle + 1
            assert idle < 1000, "the engine hangs"
            assert pins.m_rready.value and pins.m_bready.value, "a response must wait"
            if pins.m_wvalid.value:
                is_in_burst = not (pins.m_wready.value and pins.m_wlast.value)
                mask = sum(0xFF << 8 * lane for lane in range(BYTES) if int(pins.m_wstrb.value) >> lane & 1)
                assert int(pins.m_wdata.value) & ~mask == 0, "a lane without a strobe shows data"
            else:
                assert not is_in_burst, "a write burst paused"
            for channel in ("ar", "aw"):
                if getattr(pins, f"m_{channel}valid").value and getattr(pins, f"m_{channel}ready").value:
                    address, beats, prot = (
                        int(getattr(pins, f"m_{channel}{it}").value) for it in ("addr", "len", "prot")
                    )
                    assert address >= DATA or not any(flying.values()), "a completion before the last response"
                    assert (beats + 1) * BYTES <= BURST and prot == self.issued, "a wrong length or protection"
                    flying[channel] += 1
                    assert flying[channel] <= GIVEN["OUTSTANDING"], "too many bursts in flight"
            flying["ar"] -= bool(pins.m_rvalid.value and pins.m_rlast.value)
            flying["aw"] -= bool(pins.m_bvalid.value)

    async def put(self, register, value, length=4, response=AxiResp.OKAY):
        assert (await self.cpu.write(register, value.to_bytes(length, "little"), self.prot)).resp == response

    async def get(self, register, response=AxiResp.OKAY):
        answer = await self.cpu.read(register, 4, self.prot)
        assert answer.resp == response
        return int.from_bytes(answer.data, "little")

    async def set_up(self, control=0):
        await self.put(CONTROL, control)
        await self.put(WORK_QUEUE, REQUESTS, 8)
        await self.put(COMPLETION_QUEUE, COMPLETIONS, 8)
        await self.put(QUEUE_SIZE, ENTRIES.bit_length() - 1)
        await self.put(CONTROL, control | ENABLE | INTERRUPT)
        self.posted = self.model.completed = self.model.consumed = 0
        self.model.pending.clear()

    async def open(self, index, first, last, rights=0xF):
        window = self.model.windows[index] = Window(first, last, random.getrandbits(24) << 8 | index, rights)
        await self.put(WINDOW + 32 * index, first | last << 64 | (window.key & ~0xFF | rights) << 128, 20)
        return window

    async def post(self, *requests):
        for request in requests:
            request = replace(request, id=random.getrandbits(16))
            self.model.poke(REQUESTS + 32 * (self.posted % ENTRIES), request.packed())
            self.model.pending.append(request)
            self.posted += 1
        await self.put(DOORBELL, self.posted % 2**16)

    async def consume(self, count):
        self.model.consumed = count
        await self.put(CONSUMED, count % 2**16)

    async def interrupt(self):
        while not self.dut.irq_o.value:
            await RisingEdge(self.dut.irq_o)

    async def run(self, *requests):
        """Gives their statuses."""
        await self.post(*requests)
        while self.model.consumed < self.posted:
            await self.interrupt()
            count = await self.get(COMPLETED)
            assert count <= self.model.completed, "a completion is counted before it has landed"
            await self.consume(count)
        return self.model.statuses[-len(requests) :]

    async def copier(self):
        """Opens a window over all memory, and gives a maker of requests in it."""
        key = (await self.open(0, DATA, TOP - 1)).key
        return lambda source, destination, length: Request(WRITE, source, destination, length, key, key)


def random_request(windows, span):
    """Sources are in the lower half of the span's two, and destinations in the upper, unless it is to fail."""
    length = random.choice([random.randint(0, 2 * BYTES + 2), random.randint(1, min(5 * BURST, span - 1))])
    ends = []
    for side in (0, 1):
        window = random.choice([it for it in windows.values() if it.key % 2 == side] or list(windows.values()))
        low, high = (
            (window.first, window.last + 1) if WINDOWS > 1 else (TOP - (2 - side) * span, TOP - (1 - side) * span)
        )
        address = random.choice([low, high - length, random.randint(low, max(low, high - length))])
        ends.append([address, window.key])
        if random.random() < 0.1:
            edges = [window.first - 1, window.last - length + 2, 2**64 - 1, address + TOP, address ^ 2**63]
            ends[-1][0] = random.choice(edges) % 2**64
        if random.random() < 0.05:
            ends[-1][1] ^= 1 << random.randrange(7, 32)
    operation = random.choice([READ, WRITE] * 20 + [0, 3, 0x101])
    length = random.choice([length] * 40 + [2**32 - 1, 2**31 + 1])
    return Request(operation, ends[0][0], ends[1][0], length, ends[0][1], ends[1][1])


def overlaps(request):
    return abs(request.source - request.destination) < request.length


@test
async def random_requests_do_what_the_model_does(dut):
    bench = await Bench.started(dut)
    model, span = bench.model, min(3 * 4096, (TOP - DATA) // 2)
    for _ in range(ROUNDS):
        for index in {0, 1 % WINDOWS, random.randrange(WINDOWS)}:
            low = TOP - (2 - index % 2) * span
            high = low + span if WINDOWS > 1 else TOP
            margins = [random.choice([0, random.randrange(span // 4)]) for _ in range(2)]
            await bench.open(index, low + margins[0], high - 1 - margins[1], random.choice([0xF] * 30 + [*range(16)]))
        requests = [random_request(model.windows, span) for _ in range(random.randint(4, ENTRIES))]
        requests = [request for request in requests if request.refusal(model.windows) or not overlaps(request)]
        victims = [random.choice(requests) for _ in range(2)]
        model.unreadable = {victims[0].source + random.randint(0, victims[0].length)} - set(range(DATA))
        model.unwritable = {victims[1].destination + random.randint(0, victims[1].length)} - set(range(DATA))
        if random.random() < 0.2:
            model.unreadable.add(REQUESTS + random.randrange(32 * ENTRIES))
        await bench.run(*requests)
    assert not model.pending and OK in model.statuses and len(set(model.statuses)) > 2


@test
async def short_copies_work_at_the_edges_of_beats_bursts_and_pages(dut):
    bench = await Bench.started(dut, stalling=False)
    copy = await bench.copier()
    lanes = sorted({0, 1, BYTES - 1})
    cases = [(a, b, length) for a in lanes for b in lanes for length in (1, 2, BYTES, BYTES + 1, 2 * BYTES - 1)]
    for a, b, length in random.sample(cases, min(len(cases), 3 * ROUNDS)):
        ends = random.sample([4096 - BYTES, 6144 - BYTES], 2)
        assert await bench.run(copy(ends[0] + a, ends[1] + b, length)) == [OK]


@test
async def a_long_stall_of_the_writes_loses_no_data(dut):
    bench = await Bench.started(dut, stalling=False)
    length = min(5 * BURST, (TOP - DATA) // 2 - 1)
    request = (await bench.copier())(DATA + 1, TOP - length, length)
    bench.ram.write_if.w_channel.pause = True
    running = cocotb.start_soon(bench.run(request))
    await ClockCycles(dut.clk_i, 100 + 2 * length // BYTES)
    bench.ram.write_if.w_channel.pause = False
    assert await running == [OK]


@test
async def each_error_has_its_status_and_the_next_request_works(dut):
    bench = await Bench.started(dut)
    good = (await bench.copier())(2049, 6146, 1500)
    for status, change in [
        (BAD_OPERATION, {"operation": 0}),
        (BAD_KEY, {"source_key": good.source_key ^ 2**31}),
        (BAD_KEY + 1, {"destination_key": good.source_key + 64}),
        (OUTSIDE, {"source": DATA - 1}),
        (OUTSIDE + 1, {"destination": TOP - 1499}),
        (OUTSIDE + 1, {"destination": 2**64 - 1}),
    ]:
        assert await bench.run(replace(good, **change), replace(good, length=9)) == [status, OK]
    for status, failing, address in [
        (READ_ERROR, bench.model.unreadable, 2049 + 700),
        (READ_ERROR, bench.model.unreadable, 2049 + 1499),
        (WRITE_ERROR, bench.model.unwritable, 6146),
        (FETCH_ERROR, bench.model.unreadable, None),
    ]:
        failing.add(address or REQUESTS + 32 * (bench.posted % ENTRIES) + 31)
        assert await bench.run(good) == [status]
        failing.clear()
    for rights, statuses in [(0b1001, [NO_RIGHT, OK]), (0b0110, [OK, NO_RIGHT]), (0b0101, [NO_RIGHT + 1] * 2)]:
        key = (await bench.open(0, DATA, TOP - 1, rights)).key
        assert await bench.run(*(Request(it, 2049, 6146, 9, key, key) for it in (READ, WRITE))) == statuses


@test
async def a_full_completion_queue_holds_the_engine_and_a_broken_one_halts_it(dut):
    bench = await Bench.started(dut, stalling=False)
    request = (await bench.copier())(2048, 4096, 5)
    await bench.post(*[request] * ENTRIES)
    while await bench.get(COMPLETED) < ENTRIES:
        pass
    await bench.post(request, request)
    await ClockCycles(dut.clk_i, 150)
    assert [await bench.get(COMPLETED), await bench.get(STATUS)] == [ENTRIES, 0]

    bench.model.unwritable.add(COMPLETIONS)
    await bench.consume(ENTRIES)
    await ClockCycles(dut.clk_i, 2)
    assert not dut.irq_o.value
    await bench.interrupt()
    await ClockCycles(dut.clk_i, 100)
    assert [await bench.get(COMPLETED), await bench.get(STATUS)] == [ENTRIES, HALTED]
    bench.model.unwritable.clear()
    bench.model.changed.clear()
    await bench.set_up()
    assert await bench.run(request) == [OK]


@test
async def only_a_secure_program_makes_it_issue_secure_accesses(dut):
    bench = await Bench.started(dut)
    request = (await bench.copier())(2048, 4096, 5)
    await bench.put(CONTROL, 0)
    await bench.put(CONTROL, SECURE, response=AxiResp.SLVERR)
    bench.prot = bench.issued = AxiProt(0)
    await bench.set_up(SECURE)
    bench.model.windows.clear()
    assert await bench.run(request) == [BAD_KEY]
    request = (await bench.copier())(2048, 4096, 5)

    bench.prot = AxiProt.NONSECURE
    assert await bench.get(COMPLETED, AxiResp.SLVERR) == 0
    for register in (CONTROL, DOORBELL, WINDOW + 16):
        await bench.put(register, 0, response=AxiResp.SLVERR)
    bench.prot = AxiProt(0)
    assert await bench.run(request) == [OK]

    await bench.put(CONTROL, SECURE)
    await bench.put(CONTROL, 0)
    bench.prot = bench.issued = AxiProt.NONSECURE
    await bench.set_up()
    bench.model.windows.clear()
    assert await bench.run(request) == [BAD_KEY]


if __name__ == "__main__":
    from cocotb.runner import get_results, get_runner

    runner = get_runner("icarus")
    runner.build(
        sources=sys.argv[1:], hdl_toplevel="nocgen_dma", parameters=GIVEN, timescale=("1ns", "1ns"), always=True
    )
    results = runner.test(test_module="test_dma_engine", hdl_toplevel="nocgen_dma", seed=os.environ.get("SEED", "1"))
    tests, failures = get_results(results)
    sys.exit(int(failures > 0 or tests == 0))
