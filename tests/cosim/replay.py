"""Sends the packets of `sim --packets` through the library, and requires the same times."""

import csv

from noc_model import Arrival, Model

COLUMNS = ["source", "destination", "flits", "network", "created", "entered", "arrived"]

with open("p.csv", newline="") as file:
    rows = [Arrival(tag, *(int(row[name]) for name in COLUMNS)) for tag, row in enumerate(csv.DictReader(file))]

model, cycle = Model(), 0
for row in sorted(rows, key=lambda row: (row.created, row.entered)):
    model.step(row.created - cycle)
    cycle = row.created
    model.send(row.source, row.destination, row.flits, tag=row.tag, network=row.network)
model.step(rows[-1].arrived + 1 - cycle)

arrivals = sorted(model.poll())
assert arrivals == rows, next(((got, row) for got, row in zip(arrivals, rows) if got != row), "some are missing")
latencies = [row.arrived - row.created for row in rows]
totals = (rows[-1].arrived + 1, len(rows), len(rows), sum(row.flits for row in rows), sum(latencies), max(latencies))
assert model.statistics()[:6] == totals, (model.statistics(), totals)
print(f"{len(rows)} packets agree")
