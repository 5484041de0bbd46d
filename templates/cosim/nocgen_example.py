"""A closed loop: each endpoint asks another for data, and asks again when the reply has come.

Run it with `python3 nocgen_example.py`.
"""

import sys

from nocgen_model import Model

ROUNDS = 100
REPLY_FLITS = 4
REQUEST, REPLY = 0, 1


def find_server(model: Model, client: int) -> int | None:
    """The first endpoint from the far side on that the client can talk to."""
    count = model.shape.endpoints
    others = ((client + count // 2 + step) % count for step in range(count))
    return next((other for other in others if model.connects(client, other) and model.connects(other, client)), None)


def main() -> None:
    model = Model()
    reply_flits = min(REPLY_FLITS, model.shape.max_packet_flits)
    reply_network = min(1, model.shape.networks - 1)
    asked_at: dict[int, int] = {}
    rounds = [0] * model.shape.endpoints
    cycle = total_cycles = 0

    def ask(client: int, server: int) -> None:
        asked_at[client] = cycle
        model.send(client, server, 1, tag=REQUEST)

    for client in range(model.shape.endpoints):
        if (server := find_server(model, client)) is not None:
            ask(client, server)
    if not asked_at:
        sys.exit("no two endpoints of this design can talk both ways")

    while asked_at:
        model.step()
        cycle += 1
        for arrival in model.poll():
            here, peer = arrival.destination, arrival.source
            if arrival.tag == REQUEST:
                model.send(here, peer, reply_flits, tag=REPLY, network=reply_network)
                continue
            total_cycles += arrival.arrived - asked_at.pop(here)
            rounds[here] += 1
            if rounds[here] < ROUNDS:
                ask(here, peer)

    trips = sum(rounds)
    print(f"{trips} round trips in {model.statistics().cycle} cycles, {total_cycles / trips:.2f} cycles each")


if __name__ == "__main__":
    main()
