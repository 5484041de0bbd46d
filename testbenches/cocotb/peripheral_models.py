"""The models of cocotbext-apb, -ahb and -wishbone, behind the methods that cocotbext-axi's have.

Each package is imported by the model that needs it, so a design needs only the packages of its own protocols.
"""

import logging
import random
from collections import namedtuple

from cocotb.triggers import Lock, RisingEdge
from cocotbext.axi.memory import Memory

OKAY, SLVERR = 0, 2
# The cycles for which a manager waits for an answer.
PATIENCE = 100_000
Answer = namedtuple("Answer", "resp data")
Access = namedtuple("Access", "is_write address bytes")


class Peripheral(Memory):
    """A memory with random wait states. It lists its accesses, and fails those to the addresses in `refused`."""

    def __init__(self, dut, port, clock, reset, size):
        super().__init__(size)
        self.bytes = port["data_width"] // 8
        self.accesses, self.refused = [], set()
        self.waits = lambda: random.choice([0, 0, 0, 1, 2, 7])
        self.attach(dut, port["interface"], clock, reset)

    def admits(self, is_write, address, count):
        self.accesses.append(Access(is_write, address, count))
        return address not in self.refused


class ApbPeripheral(Peripheral):
    def attach(self, dut, prefix, clock, _reset):
        from cocotbext.apb import ApbBus, ApbMonitor, APBPrivilegedErr, ApbRam

        outer = self

        class Ram(ApbRam):
            delay = property(lambda _: outer.waits())

            def check_permission(self, address, prot):
                outer.prot, is_write = prot, bool(int(self.bus.pwrite.value))
                strobes = int(self.bus.pstrb.value).bit_count()
                assert is_write or strobes == 0, "a read has strobes"
                if not outer.admits(is_write, address, strobes if is_write else outer.bytes):
                    raise APBPrivilegedErr

        class Strict(logging.Handler):
            def emit(self, record):
                raise AssertionError(record.getMessage())

        bus = ApbBus.from_prefix(dut, prefix)
        Ram(bus, clock, mem=self.mem).log.setLevel(logging.ERROR)
        # The monitor only logs what it finds wrong.
        monitor = ApbMonitor(bus, clock)
        monitor.timeout_max = PATIENCE
        monitor.log.addHandler(Strict(logging.CRITICAL))


class AhbPeripheral(Peripheral):
    def attach(self, dut, prefix, clock, reset):
        from cocotbext.ahb import AHBBus, AHBLiteSlaveRAM, AHBMonitor

        outer = self

        class Ram(AHBLiteSlaveRAM):
            def _chk_rd(self, address, size):
                outer.prot = int(self.bus.hprot.value)
                return outer.admits(bool(int(self.bus.hwrite.value)), int(address), 1 << size)

            _chk_wr = _chk_rd

        def readiness():
            while True:
                yield from [False] * self.waits()
                yield True

        bus = AHBBus.from_prefix(dut, prefix)
        Ram(bus, clock, reset, readiness()).memory.mem = self.mem
        AHBMonitor(bus, clock, reset)


class WishbonePeripheral(Peripheral):
    """Half of them are classic, with STALL tied high. The others are pipelined, and take each request at once."""

    def attach(self, dut, prefix, clock, _reset):
        from cocotbext.wishbone.monitor import WishboneSlave

        is_classic = random.random() < 0.5

        class Device(WishboneSlave):
            _optional_signals = ("sel", "err")

        def loads():
            while True:
                yield int.from_bytes(self.read(int(bus.adr.value), self.bytes), "little")

        def replies():
            while True:
                is_write, address, selected = (int(signal.value) for signal in (bus.we, bus.adr, bus.sel))
                is_admitted = self.admits(bool(is_write), address, selected.bit_count())
                for lane in range(self.bytes):
                    if is_admitted and is_write and selected >> lane & 1:
                        self.write(address + lane, bytes([int(bus.datwr.value) >> 8 * lane & 0xFF]))
                yield 1 if is_admitted else 2

        getattr(dut, f"{prefix}_stall").value = int(is_classic)
        waits = iter(lambda: self.waits(), None)
        bus = Device(dut, prefix, clock, width=8 * self.bytes, datgen=loads(), ackgen=replies(), waitreplygen=waits).bus


class Manager:
    """Moves any run of bytes as aligned transfers. These protocols have one kind of error, which it calls SLVERR."""

    def __init__(self, dut, port, clock, reset):
        self.bytes, self.lock = port["data_width"] // 8, Lock()
        self.attach(dut, port["interface"], clock, reset)

    async def move(self, address, length, size, data):
        pieces, at = [], address
        while at < address + length:
            count = self.bytes if size is None else 1 << size
            while at % count or at + count > address + length:
                count //= 2
            value = None if data is None else int.from_bytes(data[at - address :][:count], "little")
            pieces.append((at, count, None if data is None else value << 8 * (at % self.bytes)))
            at += count
        async with self.lock:
            answers = await self.transfer(pieces)
        assert len(answers) == len(pieces), "a transfer has no answer, or two"
        words = (word.to_bytes(self.bytes, "little") for _, word in answers)
        read = b"".join(word[at % self.bytes :][:count] for word, (at, count, _) in zip(words, pieces))
        return Answer(SLVERR if any(failed for failed, _ in answers) else OKAY, read)

    async def write(self, address, data, size=None):
        return await self.move(address, len(data), size, data)

    async def read(self, address, length, size=None):
        return await self.move(address, length, size, None)


class AhbManager(Manager):
    def attach(self, dut, prefix, clock, reset):
        from cocotbext.ahb import AHBBus, AHBLiteMaster, AHBMonitor

        bus = AHBBus.from_prefix(dut, prefix)
        self.model = AHBLiteMaster(bus, clock, reset, timeout=PATIENCE)
        AHBMonitor(bus, clock, reset)

    async def transfer(self, pieces):
        # A detachable manager's port comes out of reset with HREADY low.
        while str(self.model.bus.hready.value) != "1":
            await RisingEdge(self.model.clk)
        addresses, sizes, values = map(list, zip(*pieces))
        options = {"size": sizes, "pip": random.random() < 0.7, "sync": True}
        is_read = values[0] is None
        call = self.model.read(addresses, **options) if is_read else self.model.write(addresses, values, **options)
        return [(int(answer["resp"]) != OKAY, int(answer["data"], 16)) for answer in await call]


class WishboneManager(Manager):
    """Half of them are classic, and do not look at STALL."""

    def attach(self, dut, prefix, clock, _reset):
        from cocotbext.wishbone.driver import WishboneMaster

        class Host(WishboneMaster):
            _optional_signals = random.choice([("sel", "err"), ("sel", "err", "stall")])

        self.model = Host(dut, prefix, clock, timeout=PATIENCE, width=8 * self.bytes)

    async def transfer(self, pieces):
        from cocotbext.wishbone.driver import WBOp

        operations = [
            WBOp(at - at % self.bytes, value, idle=random.choice([0, 0, 2]), sel=(2**count - 1) << at % self.bytes)
            for at, count, value in pieces
        ]
        return [(answer.ack != 1, int(answer.datrd)) for answer in await self.model.send_cycle(operations)]


PERIPHERALS = {"apb": ApbPeripheral, "ahb-lite": AhbPeripheral, "wishbone": WishbonePeripheral}
MANAGERS = {"ahb-lite": AhbManager, "wishbone": WishboneManager}
