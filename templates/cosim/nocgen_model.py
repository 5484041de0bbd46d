"""The network's library, for Python. nocgen_model.h describes each call and field."""

from __future__ import annotations

import ctypes
import weakref
from ctypes import c_char_p, c_int, c_int64, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path
from struct import Struct
from typing import NamedTuple

LIBRARY = Path(__file__).with_name("libnocgen_model.so")


class Status(IntEnum):
    BAD_HANDLE = -1
    BAD_ARGUMENT = -2
    DEADLOCK = -3
    CORRUPT = -4
    NO_MEMORY = -5


class ModelError(Exception):
    def __init__(self, status: Status, why: str) -> None:
        super().__init__(why)
        self.status = status


class Shape(NamedTuple):
    endpoints: int
    networks: int
    flit_bits: int
    max_packet_flits: int
    is_ordered: int


class Arrival(NamedTuple):
    tag: int
    source: int
    destination: int
    flits: int
    network: int
    created: int
    entered: int
    arrived: int


class Statistics(NamedTuple):
    cycle: int
    packets_sent: int
    packets_arrived: int
    flits_arrived: int
    total_latency: int
    max_latency: int
    link_flits: int


_SHAPE, _PACKET, _ARRIVAL, _STATISTICS = Struct("5I"), Struct("Q4I"), Struct("Q4I3Q"), Struct("7Q")
_ARRIVALS_AT_ONCE = 64
# Each function's result and arguments.
_FUNCTIONS: dict[str, tuple[type, list[type]]] = {
    "create": (c_void_p, []),
    "destroy": (c_int, [c_void_p]),
    "shape": (c_int, [c_void_p, c_void_p]),
    "connects": (c_int, [c_void_p, c_uint32, c_uint32]),
    "send": (c_int, [c_void_p, c_void_p]),
    "queued": (c_int64, [c_void_p, c_uint32, c_uint32]),
    "set_ready": (c_int, [c_void_p, c_uint32, c_uint32, c_int]),
    "step": (c_int, [c_void_p, c_uint64]),
    "poll": (c_int64, [c_void_p, c_void_p, c_uint32]),
    "statistics": (c_int, [c_void_p, c_void_p]),
    "error": (c_char_p, []),
}


def _unsigned(bits: int, **numbers: int) -> list[int]:
    """ctypes would drop the bits that do not fit."""
    for name, number in numbers.items():
        if not 0 <= number < 1 << bits:
            raise ModelError(Status.BAD_ARGUMENT, f"{name} is {number}, which is negative or too large")
    return list(numbers.values())


class Model:
    """A network just out of reset. A call that fails raises `ModelError`."""

    def __init__(self, library: Path = LIBRARY) -> None:
        loaded = ctypes.CDLL(str(library.resolve()))
        self._functions = {name: loaded[f"nocgen_model_{name}"] for name in _FUNCTIONS}
        for name, function in self._functions.items():
            function.restype, function.argtypes = _FUNCTIONS[name]
        self._handle: int | None = self._functions["create"]()
        if self._handle is None:
            raise ModelError(Status.NO_MEMORY, "out of memory")
        self._destroy = weakref.finalize(self, self._functions["destroy"], self._handle)
        self.shape = Shape(*self._read("shape", _SHAPE))

    def close(self) -> None:
        """Frees the network now, and not when it is collected."""
        self._handle = None
        self._destroy()

    def connects(self, source: int, destination: int) -> bool:
        return self._call("connects", *_unsigned(32, source=source, destination=destination)) == 1

    def send(self, source: int, destination: int, flits: int, *, tag: int = 0, network: int = 0) -> None:
        fields = _unsigned(32, source=source, destination=destination, flits=flits, network=network)
        self._call("send", _PACKET.pack(*_unsigned(64, tag=tag), *fields))

    def queued(self, source: int, network: int = 0) -> int:
        return self._call("queued", *_unsigned(32, source=source, network=network))

    def set_ready(self, endpoint: int, is_ready: bool, *, network: int = 0) -> None:
        self._call("set_ready", *_unsigned(32, endpoint=endpoint, network=network), bool(is_ready))

    def step(self, cycles: int = 1) -> None:
        self._call("step", *_unsigned(64, cycles=cycles))

    def poll(self) -> list[Arrival]:
        """All that have arrived since the last call, oldest first."""
        arrivals: list[Arrival] = []
        buffer = ctypes.create_string_buffer(_ARRIVALS_AT_ONCE * _ARRIVAL.size)
        while count := self._call("poll", buffer, _ARRIVALS_AT_ONCE):
            arrivals += map(Arrival._make, _ARRIVAL.iter_unpack(buffer.raw[: count * _ARRIVAL.size]))
        return arrivals

    def statistics(self) -> Statistics:
        return Statistics(*self._read("statistics", _STATISTICS))

    def _read(self, name: str, layout: Struct) -> tuple[int, ...]:
        buffer = ctypes.create_string_buffer(layout.size)
        self._call(name, buffer)
        return layout.unpack(buffer.raw)

    def _call(self, name: str, *arguments: object) -> int:
        result: int = self._functions[name](self._handle, *arguments)
        if result < 0:
            raise ModelError(Status(result), self._functions["error"]().decode())
        return result
