{= banner =}#   make cocotb   cocotbext-axi drives the named ports in Icarus; takes SEED=N, PACKETS=N, and
#                 PYTHON=PATH for a Python that has cocotb 1.9 or 2, cocotbext-axi, and the cocotbext of any other protocol

PYTHON ?= python3
COCOTB_TESTS ?= {= module =}

.PHONY: cocotb
cocotb:
	SEED=$(SEED) PACKETS=$(PACKETS) PYTHONDONTWRITEBYTECODE=1 "$(PYTHON)" tb/cocotb_support.py $(COCOTB_TESTS)
