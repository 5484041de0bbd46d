"""cocotbext-axi's models at the ports of a memory-mapped fabric, and its address map."""

import json
import logging
import random

from cocotb_support import DESIGN, FOLDER, clock_and_reset, stalls
from cocotbext.axi import AxiBus, AxiLiteBus, AxiLiteMaster, AxiLiteRam, AxiMaster, AxiRam
from cocotbext.axi import axi_channels as channels
from peripheral_models import MANAGERS, PERIPHERALS

MAP = json.loads((FOLDER.parent / DESIGN["map"]).read_text())
PORTS = {port["name"]: port for port in MAP["managers"] + MAP["subordinates"]}
VIEWS = {port["name"]: json.loads((FOLDER.parent / port["map"]).read_text())["regions"] for port in MAP["managers"]}
PAGE = 4096
FIXED, INCR, WRAP = range(3)
OKAY, EXOKAY, SLVERR, DECERR = range(4)
NONSECURE = 2
# cocotbext-axi's memories take their size from len(), which stops short of 2**63.
MOST_BYTES = 2**62


def is_lite(name):
    return PORTS[name]["protocol"] == "axi4-lite"


def is_bridged(name):
    return not PORTS[name]["protocol"].startswith("axi4")


def bridged(models, dut, name, *more):
    logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
    return models[PORTS[name]["protocol"]](dut, PORTS[name], *clock_and_reset(dut, PORTS[name]["clock"]), *more)


def connection(dut, name):
    """The arguments with which a model attaches to a port."""
    logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
    bus = (AxiLiteBus if is_lite(name) else AxiBus).from_prefix(dut, PORTS[name]["interface"])
    return bus, *clock_and_reset(dut, PORTS[name]["clock"]), False


def stall_every_channel(model):
    write, read = model.write_if, model.read_if
    for channel in (write.aw_channel, write.w_channel, write.b_channel, read.ar_channel, read.r_channel):
        channel.set_pause_generator(stalls())
    return model


def manager(dut, name):
    if is_bridged(name):
        return bridged(MANAGERS, dut, name)
    return stall_every_channel((AxiLiteMaster if is_lite(name) else AxiMaster)(*connection(dut, name)))


def memory(dut, name):
    size = min(2 ** PORTS[name]["address_width"], MOST_BYTES)
    if is_bridged(name):
        return bridged(PERIPHERALS, dut, name, size)
    return stall_every_channel((AxiLiteRam if is_lite(name) else AxiRam)(*connection(dut, name), size=size))


def memories(dut):
    return {port["name"]: memory(dut, port["name"]) for port in MAP["subordinates"]}


def bounds(region):
    return int(region["base"], 16), int(region["last"], 16) + 1


def locate(address):
    """The subordinate that has an address, and the address that it sees; or None."""
    for region in MAP["regions"]:
        base, end = bounds(region)
        if base <= address < end:
            turn, within = divmod(address - base, region["interleave"] or end - base)
            rounds, member = divmod(turn, len(region["subordinates"]))
            name = region["subordinates"][member]
            seen = base + rounds * (region["interleave"] or 0) + within
            return name, seen % min(2 ** PORTS[name]["address_width"], MOST_BYTES)
    return None


def in_view(name, address):
    """The region of a manager's map that has one of its addresses, or None."""
    return next((region for region in VIEWS[name] if address in range(*bounds(region))), None)


def stored(rams, address, manager=None):
    """The byte at an address of the system, or of a manager."""
    if manager:
        region = in_view(manager, address)
        address += int(region["system_base"], 16) - int(region["base"], 16)
    name, seen = locate(address)
    return rams[name].read(seen, 1)[0]


def random_span(name, unit):
    """Some whole units in one page that a manager can read and write with any AxPROT, and their first address in the
    system; or None."""
    memories = [region for region in VIEWS[name] if region["subordinates"][0] in PORTS]
    regions = [region for region in memories if region["access"] == "read-write" and not region["secure"]]
    if not regions:
        return None
    region = random.choice(regions)
    base, end = bounds(region)
    page = random.randrange(base, end) // PAGE * PAGE
    span = range(max(page, base + -base % unit), min(page + PAGE, end - end % unit))
    return (span, max(page, base) + int(region["system_base"], 16) - base) if span else None


def unmapped_spans(name):
    """Addresses at the edges of each region, its own and others, at which a manager has nothing."""
    regions = map(bounds, VIEWS[name] + MAP["regions"])
    edges = dict.fromkeys(at for base, end in regions for at in (base - 4, end, base))
    words = [at for at in edges if 0 <= at < 2 ** PORTS[name]["address_width"] and not in_view(name, at)]
    longer = (range(at // 64 * 64, at // 64 * 64 + 64) for at in words)
    return [range(at, at + 4) if any(in_view(name, it) for it in span) else span for at, span in zip(words, longer)]


def denied_spans(name):
    """Addresses in a manager's map, each with whether a read is denied there and whether a write is, if not secure."""
    rights = ((range(*bounds(it))[:40], it["access"], it["secure"]) for it in VIEWS[name])
    return [(span, secure or access == "write-only", secure or access == "read-only") for span, access, secure in rights]


def beat_addresses(address, beats, size, burst):
    """For each beat, the addresses of its bytes."""
    step = 1 << size
    for _ in range(beats):
        end = address - address % step + step
        yield range(address, end)
        if burst == INCR or (burst == WRAP and end % (beats * step)):
            address = end
        elif burst == WRAP:
            address = end - beats * step


class Channels:
    """The five channels of an AXI4 port, a transfer at a time, for what the whole models cannot say."""

    def __init__(self, dut, name, stalling=True):
        bus, *clocking = connection(dut, name)
        self.clock, self.bytes = clocking[0], PORTS[name]["data_width"] // 8
        self.full_size = self.bytes.bit_length() - 1
        requests, responses = ("Source", "Sink") if PORTS[name] in MAP["managers"] else ("Sink", "Source")
        for channel, half in (("aw", "write"), ("w", "write"), ("b", "write"), ("ar", "read"), ("r", "read")):
            model = getattr(channels, f"Axi{channel.upper()}{responses if channel in 'br' else requests}")
            setattr(self, channel, model(getattr(getattr(bus, half), channel), *clocking))
            if stalling:
                getattr(self, channel).set_pause_generator(stalls())

    def send(self, channel, **fields):
        transfer = getattr(channels, f"Axi{channel.upper()}Transaction")
        getattr(self, channel).send_nowait(transfer(**{channel + name: value for name, value in fields.items()}))

    def request(self, channel, address, beats=1, size=None, burst=INCR, **fields):
        size = self.full_size if size is None else size
        self.send(channel, addr=address, len=beats - 1, size=size, burst=burst, **fields)

    def send_data(self, beats, **fields):
        """Each beat maps addresses to bytes. Lanes without a strobe carry noise."""
        for number, beat in enumerate(beats, 1):
            data = bytearray(random.randbytes(self.bytes))
            for address, value in beat.items():
                data[address % self.bytes] = value
            strobes = sum(1 << address % self.bytes for address in beat)
            self.send("w", data=int.from_bytes(data, "little"), strb=strobes, last=int(number == len(beats)), **fields)

    def byte(self, data, address):
        return int(data) >> 8 * (address % self.bytes) & 0xFF
