"""cocotbext-axi sends frames between all endpoints of the stream wrapper, with random stalls at both ends."""

import logging
import random
from collections import defaultdict

import cocotb
from cocotb.triggers import ClockCycles
from cocotb_support import DESIGN, PACKETS, clock_and_reset, stalls, start, together
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource


def attach(model, dut, prefix, lane):
    # Without tkeep, a word is the narrowest endpoint's beat, so that frames compare across widths.
    word = {} if DESIGN["keep"] else {"byte_size": min(other["data_width"] for other in DESIGN["lanes"])}
    bus = AxiStreamBus.from_prefix(dut, f"{prefix}_{lane['name']}")
    attached = model(bus, *clock_and_reset(dut, lane["clock"]), reset_active_level=False, **word)
    attached.set_pause_generator(stalls())
    return attached


def random_words(word_size):
    """Without tkeep, a frame is whole beats of the widest endpoint."""
    beat = max(lane["data_width"] for lane in DESIGN["lanes"]) // word_size
    length = beat * random.randint(1, DESIGN["longest_frame"])
    length -= random.randrange(beat) if DESIGN["keep"] else 0
    return [random.getrandbits(word_size) for _ in range(length)]


@cocotb.test(timeout_time=200 * PACKETS, timeout_unit="us")
async def frames_arrive_once_and_intact(dut):
    logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
    await start(dut)
    lanes = DESIGN["lanes"]
    sinks = [attach(AxiStreamSink, dut, "m_axis", lane) for lane in lanes]
    expected = [defaultdict(list) for _ in lanes]
    for lane in lanes:
        source = attach(AxiStreamSource, dut, "s_axis", lane)
        peers = [index for index, peer in enumerate(lanes) if peer["network"] == lane["network"]]
        if "reaches" in lane:
            peers = [index for index in peers if lanes[index]["id"] in lane["reaches"]]
        for target in random.choices(peers, k=PACKETS if peers else 0):
            words, user = random_words(source.byte_size), random.getrandbits(DESIGN["user_width"])
            source.send_nowait(AxiStreamFrame(words, tdest=lanes[target]["id"], tuser=user))
            expected[target][lane["id"]].append((words, user))

    async def receive(sink, by_sender):
        while any(by_sender.values()):
            frame = await sink.recv()
            waiting, arrived = by_sender[frame.tid], (list(frame.tdata), frame.tuser or 0)
            assert arrived in (waiting[:1] if DESIGN["ordered"] else waiting), f"a wrong frame from {frame.tid}"
            waiting.remove(arrived)

    await together(map(receive, sinks, expected))
    await ClockCycles(dut.clk, 100)
    assert all(sink.empty() for sink in sinks), "a frame that nobody sent"
