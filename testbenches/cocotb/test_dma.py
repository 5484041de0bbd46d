"""A manager programs each DMA engine through the fabric, and cocotbext-axi's memories hold its queues and its data."""

import json
import random
import struct

import cocotb
from axi_system import FOLDER, OKAY, PAGE, PORTS, VIEWS, bounds, locate, manager, memories
from cocotb.triggers import RisingEdge
from cocotb_support import PACKETS, start

ENGINES = json.loads((FOLDER / "dma.json").read_text())
CONTROL, DOORBELL, CONSUMED, QUEUE_SIZE, WORK_QUEUE, COMPLETION_QUEUE, WINDOW = 0, 8, 0x10, 0x14, 0x20, 0x28, 0x800
ENABLE, INTERRUPT, SECURE = 1, 2, 4
READ, WRITE = 1, 2
OK, DESTINATION_BAD_KEY, SOURCE_BUS_ERROR, DESTINATION_BUS_ERROR = 0, 5, 10, 11
# Where the queues, the sources and the destinations are in their pages, so that all three may be the same page.
ENTRIES, COMPLETIONS, SOURCES, DESTINATIONS, SPAN = 4, 128, 256, 2200, 1800
KEY = 0xC0FFEE00


def is_axi(name):
    return name in PORTS and PORTS[name]["protocol"] in ("axi4", "axi4-lite")


class Engine:
    def __init__(self, dut, described, rams, models):
        self.name, self.rams, self.posted = described["name"], rams, 0
        self.irq, self.top = getattr(dut, f"{self.name}_irq"), int(described["highest_address"], 16)
        self.view = json.loads((FOLDER.parent / described["map"]).read_text())["regions"]
        pages = [it for it in self.view if is_axi(it["subordinates"][0]) and int(it["size"], 16) >= PAGE]
        self.memories = [it for it in pages if it["access"] == "read-write"]
        owners = [(models[name], bounds(it)[0]) for name in models for it in VIEWS[name] if it["name"] == self.name]
        self.cpu, self.base = random.choice(owners or [(None, None)])

    def place(self, address):
        region = next(it for it in self.view if address in range(*bounds(it)))
        name, seen = locate(address + int(region["system_base"], 16) - bounds(region)[0])
        return self.rams[name], seen

    def peek(self, address, length):
        return bytes(ram.read(seen, 1)[0] for ram, seen in map(self.place, range(address, address + length)))

    def poke(self, address, data):
        for (ram, seen), byte in zip(map(self.place, range(address, address + len(data))), data):
            ram.write(seen, bytes([byte]))

    async def put(self, register, *words):
        for number, word in enumerate(words):
            answer = await self.cpu.write(self.base + register + 4 * number, struct.pack("<I", word % 2**32), prot=0)
            assert answer.resp == OKAY, f"{self.name} refuses a register"

    async def set_up(self, is_secure):
        """Gives false if it then has no memory."""
        self.usable = [it for it in self.memories if is_secure or not it["secure"]]
        if not self.usable:
            return False
        self.queues, self.posted, world = self.page(), 0, SECURE * is_secure
        await self.put(CONTROL, world)
        await self.put(WORK_QUEUE, self.queues, self.queues >> 32, self.queues + COMPLETIONS, self.queues >> 32)
        await self.put(QUEUE_SIZE, ENTRIES.bit_length() - 1)
        await self.put(WINDOW, 0, 0, self.top, self.top >> 32, KEY | 0xF)
        await self.put(CONTROL, world | ENABLE | INTERRUPT)
        return True

    def page(self):
        return random.randrange(*bounds(random.choice(self.usable)), PAGE)

    async def copy(self, source, destination, length, key=KEY):
        """Gives the status."""
        (lap, slot), tag, operation = divmod(self.posted, ENTRIES), random.getrandbits(16), random.choice([READ, WRITE])
        self.poke(
            self.queues + 32 * slot, struct.pack("<QQIIIHH", source, destination, length, KEY, key, tag, operation)
        )
        self.posted += 1
        await self.put(DOORBELL, self.posted)
        while not self.irq.value:
            await RisingEdge(self.irq)
        given, status, phase = struct.unpack("<HBB", self.peek(self.queues + COMPLETIONS + 4 * slot, 4))
        assert (given, phase) == (tag, 0 if lap % 2 else 0x80), f"{self.name} writes a wrong completion"
        await self.put(CONSUMED, self.posted)
        return status

    async def copies_bytes(self):
        length = random.randint(1, random.choice([9, 300, SPAN]))
        source = self.page() + SOURCES + random.randint(0, SPAN - length)
        destination = self.page() + DESTINATIONS + random.randint(0, SPAN - length)
        data, earlier = random.randbytes(length), random.randbytes(length + 2)
        self.poke(source, data)
        self.poke(destination - 1, earlier)
        assert await self.copy(source, destination, length) == OK
        wanted = earlier[:1] + data + earlier[-1:]
        assert self.peek(destination - 1, length + 2) == wanted, f"{self.name} copies wrongly"

    async def meets_its_walls(self, is_secure):
        """A wrong key, a page that it lacks, and what is closed to it."""
        own = self.page() + DESTINATIONS
        self.poke(own, b"unchanged")
        assert await self.copy(own - 100, own, 9, KEY ^ 0x100) == DESTINATION_BAD_KEY
        holes = [end for _, end in map(bounds, self.view) if end < self.top and end % PAGE == 0]
        walls = [(end, "none") for end in holes if all(bounds(it)[0] // PAGE != end // PAGE for it in self.view)][:1]
        walls += [(bounds(it)[0], "none" if it["secure"] and not is_secure else it["access"]) for it in self.view]
        for address, access in walls:
            if access in ("none", "write-only"):
                assert await self.copy(address, own, 4) == SOURCE_BUS_ERROR, f"{self.name} reads through a wall"
            if access in ("none", "read-only"):
                assert await self.copy(own, address, 4) == DESTINATION_BUS_ERROR, f"{self.name} writes through a wall"
        assert self.peek(own, 9) == b"unchanged"


@cocotb.test(timeout_time=2000 * PACKETS * len(ENGINES), timeout_unit="us")
async def each_engine_copies_what_it_may_and_nothing_else(dut):
    await start(dut)
    rams, models = memories(dut), {name: manager(dut, name) for name in VIEWS if is_axi(name)}
    for described in ENGINES:
        engine = Engine(dut, described, rams, models)
        if not (engine.cpu and engine.memories):
            cocotb.log.warning(
                f"{engine.name} is not tested: it needs an AXI manager, and an AXI memory for its queues"
            )
            continue
        for is_secure in (False, True):
            if await engine.set_up(is_secure):
                for _ in range((PACKETS + 1) // 2):
                    await engine.copies_bytes()
                await engine.meets_its_walls(is_secure)
                await engine.put(CONTROL, SECURE * is_secure)
                cocotb.log.info(f"{engine.name} has served {engine.posted} requests")
