# A self-checking bench for each building block. `make` runs them all; `make arbiter` runs one.
# SIMULATOR=icarus uses Icarus Verilog, and RTL=DIR takes the blocks from another folder.

BENCHES := arbiter allocator fifo crossbar credit
SIMULATOR ?= verilator
RTL ?= ../../templates/rtl
BUILD ?= ../../target/blocks

.PHONY: all $(BENCHES)
all: $(BENCHES)

$(BENCHES):
	mkdir -p "$(BUILD)/$@"
ifeq ($(SIMULATOR),icarus)
	iverilog -g2005 -DBENCH=$@_tb -s icarus_clock -o "$(BUILD)/$@/tb.vvp" icarus_clock.v $@_tb.v "$(RTL)"/*.v
	vvp -N "$(BUILD)/$@/tb.vvp"
else
	cp ../main.cpp "$(BUILD)/$@"
	verilator --cc --exe --prefix Vtb --Mdir "$(BUILD)/$@" --top-module $@_tb $@_tb.v "$(RTL)"/*.v main.cpp
	$(MAKE) -s -C "$(BUILD)/$@" -f Vtb.mk CURDIR=. OPT_FAST=-O0 OPT_GLOBAL=-O0
	"$(BUILD)/$@/Vtb"
endif
