"""cocotbext-axi drives every port, with random stalls on all five channels, against a model of memory."""

import random

import cocotb
from axi_system import (
    DECERR,
    FIXED,
    INCR,
    MAP,
    NONSECURE,
    OKAY,
    PAGE,
    PORTS,
    SLVERR,
    WRAP,
    Channels,
    beat_addresses,
    denied_spans,
    is_bridged,
    is_lite,
    manager,
    memories,
    random_span,
    stored,
    unmapped_spans,
)
from cocotb_support import PACKETS, start, together

MANAGERS = [port["name"] for port in MAP["managers"]]
test = cocotb.test(timeout_time=500 * PACKETS * len(MANAGERS), timeout_unit="us")


async def with_own_span(name, unit, taken, work):
    """Runs `work` on whole units in one page that nobody else is using, if there are any."""
    free = [span for span in (random_span(name, unit) for _ in range(32)) if span is not None and span[1] not in taken]
    if free:
        span, in_system = free[0]
        taken.add(in_system)
        await work(span)
        taken.remove(in_system)


@test
async def managers_read_back_what_they_wrote(dut):
    await start(dut)
    rams, taken = memories(dut), set()

    async def thread(name, model):
        full = (PORTS[name]["data_width"] // 8).bit_length() - 1

        async def write_and_read(span):
            size = random.choice([full, random.randint(0, full)])
            while (span.start | span.stop) % (1 << size):
                size -= 1
            length = min(random.randint(1, random.choice([4, 16, 16, 4 if is_lite(name) else 100]) << size), len(span))
            address, data = random.randint(span.start, span.stop - length), random.randbytes(length)
            options = {} if is_lite(name) else {"size": size}
            assert (await model.write(address, data, **options)).resp == OKAY
            assert bytes(stored(rams, at, name) for at in range(address, address + length)) == data
            answer = await model.read(address, length, **options)
            assert (answer.resp, answer.data) == (OKAY, data)

        for _ in range((PACKETS + 3) // 4):
            await with_own_span(name, 1 << full if is_lite(name) else 4, taken, write_and_read)

    models = {name: manager(dut, name) for name in MANAGERS}
    await together(thread(name, model) for name, model in models.items() for _ in range(4))


def random_burst(port, page, burst):
    size = random.choice([port.full_size, random.randint(0, port.full_size)])
    beats = random.choice([2, 4, 8, 16]) if burst == WRAP else random.randint(1, 16)
    address = page + (random.randint(0, (PAGE >> size) - beats) << size)
    return address + (0 if burst == WRAP else random.randrange(1 << size)), beats, size, burst


@test
async def every_kind_of_burst_moves_the_right_bytes(dut):
    await start(dut)
    rams, taken = memories(dut), set()

    async def thread(name):
        port = Channels(dut, name)

        async def write_and_read(page):
            for kind in (FIXED, INCR, WRAP):
                burst, tag = random_burst(port, page.start, kind), random.getrandbits(PORTS[name]["id_width"])
                places = list(beat_addresses(*burst))
                model = {at: stored(rams, at, name) for beat in places for at in beat}
                beats = [{at: random.getrandbits(8) for at in beat if random.random() < 0.8} for beat in places]
                port.request("aw", *burst, id=tag)
                port.send_data(beats)
                response = await port.b.recv()
                assert (int(response.bid), int(response.bresp)) == (tag, OKAY)
                model.update(item for beat in beats for item in beat.items())
                assert {at: stored(rams, at, name) for at in model} == model
                port.request("ar", *burst, id=tag)
                for number, beat in enumerate(places, 1):
                    data = await port.r.recv()
                    assert (int(data.rid), int(data.rresp), int(data.rlast)) == (tag, OKAY, number == len(places))
                    assert [port.byte(data.rdata, at) for at in beat] == [model[at] for at in beat]

        for _ in range((PACKETS + 2) // 3):
            await with_own_span(name, PAGE, taken, write_and_read)

    await together(thread(name) for name in MANAGERS if PORTS[name]["protocol"] == "axi4")


@test
async def the_pages_beside_each_region_give_decerr(dut):
    await start(dut)
    rams = memories(dut)

    async def thread(name):
        model = manager(dut, name)
        # The other protocols have one kind of error, and are never secure.
        refusal, options = (SLVERR, {}) if is_bridged(name) else (DECERR, {"prot": NONSECURE})
        unmapped = [(span, True, True) for span in unmapped_spans(name)]
        denied = [rights for rights in denied_spans(name) if any(rights[1:])]
        for span, denies_reads, denies_writes in unmapped[: 2 * PACKETS] + denied[:PACKETS]:
            if denies_writes:
                assert (await model.write(span[0], bytes([0xFF]) * len(span), **options)).resp == refusal
            if denies_reads:
                answer = await model.read(span[0], len(span), **options)
                assert (answer.resp, answer.data) == (refusal, bytes(len(span)))

    await together(map(thread, MANAGERS))
    assert not any(ram.mem.segs for ram in rams.values()), "a memory was written"
