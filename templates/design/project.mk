{= banner =}
#   make lint     Verilator's lint, with all warnings on
{%- if is_fabric %}
#   make sim      the self-checking testbench; takes SIMULATOR=icarus, SEED=N, PACKETS=N,
#                 DEFINES=-DNAME=VALUE, and MODE=assertions or MODE=netlist (what `make synth` gives)
{%- endif %}
#   make synth    Yosys's generic synthesis; the report is build/synth.txt

RTL := $(shell cat {= name =}.f)

.PHONY: lint synth clean
lint:
	verilator --lint-only -Wall --top-module {= top =}{% if is_fabric && is_stream %}_axis{% endif %} -f {= name =}.f

synth: build/synth.txt
	@cat $<

build/synth.txt: $(RTL)
	mkdir -p build
	yosys -q -p 'synth -top {= top =}{% if has_converters %}_axis{% endif %}; check -assert; write_verilog -noattr build/netlist.v; tee -o $@ stat' $(RTL)

clean:
	rm -rf build
{%- if is_fabric %}

SIMULATOR ?= verilator
SEED ?= 1
PACKETS ?= 32
MODE ?= rtl
BENCH := {= bench =}
SOURCES_rtl := $(RTL)
SOURCES_assertions := $(RTL) $(wildcard tb/checks/*.v)
SOURCES_netlist := build/netlist.v
SOURCES := $(or $(SOURCES_$(MODE)),$(error MODE is rtl, assertions or netlist)) $(BENCH)
DEFINES_assertions :={% for fabric in fabrics %} -D{= fabric.name() =}_ASSERTIONS{% endfor %}
# A netlist's vectors feed their own bits, which is no loop.
VERILATOR_FLAGS_netlist := -Wno-lint -Wno-UNOPTFLAT

build/netlist.v: build/synth.txt ;

.PHONY: sim sim-verilator sim-icarus
sim: sim-$(SIMULATOR)

sim-verilator: build/$(MODE)/Vtb
	$< +seed=$(SEED) +packets=$(PACKETS) $(PLUSARGS)

sim-icarus: build/$(MODE).vvp
	vvp -N $< +seed=$(SEED) +packets=$(PACKETS) $(PLUSARGS)

# The run is short, so compiling without optimisation is quickest.
# Verilator's Makefile refuses a folder with a space in its path unless CURDIR is relative.
build/$(MODE)/Vtb: $(SOURCES) tb/main.cpp
	mkdir -p build/$(MODE)
	cp tb/main.cpp build/$(MODE)
	verilator --cc --exe --prefix Vtb --Mdir build/$(MODE) --x-assign unique --x-initial unique \
	    --output-split 100000 --top-module {= name =}_tb $(DEFINES) $(DEFINES_$(MODE)) $(VERILATOR_FLAGS_$(MODE)) $(SOURCES) main.cpp
	$(MAKE) -s -C build/$(MODE) -f Vtb.mk CURDIR=. OPT_FAST=-O0 OPT_GLOBAL=-O0

build/$(MODE).vvp: $(SOURCES)
	mkdir -p build
	iverilog -g2005 -s {= name =}_tb -o $@ $(DEFINES) $(DEFINES_$(MODE)) $(SOURCES)
{%- if more %}

include $(wildcard tb/*.mk)
{%- endif %}
{%- endif %}
