"""Short forms for the directed tests, which work a transfer at a time."""

from axi_system import INCR, PORTS, beat_addresses


def signal(dut, name, wire):
    return getattr(dut, f"{PORTS[name]['interface']}_{wire}")


def filled(address, beats, value, size=3):
    return [dict.fromkeys(beat, value) for beat in beat_addresses(address, beats, size, INCR)]


def write(port, address, beats, value, **fields):
    port.request("aw", address, beats, **fields)
    port.send_data(filled(address, beats, value, port.full_size))


async def take(sink, count):
    return [await sink.recv() for _ in range(count)]


def values(transfers, *fields):
    return [tuple(int(getattr(transfer, field)) for field in fields) for transfer in transfers]
