{= banner =}
#   make lint     Verilator's lint, with all warnings on
{%- if !tops.benches.is_empty() %}
#   make sim      the self-checking testbench; takes SIMULATOR=icarus, SEED=N, PACKETS=N,
#                 DEFINES=-DNAME=VALUE, and MODE=assertions or MODE=netlist (what `make synth` gives)
{%- endif %}
#   make synth    Yosys's generic synthesis; the report is build/synth.txt

RTL := $(shell cat {= name =}.f)

.PHONY: lint synth clean
lint:
	verilator --lint-only -Wall --top-module {= tops.linted =} -f {= name =}.f

synth: build/synth.txt
	@cat $<

build/synth.txt: $(RTL)
	mkdir -p build
	yosys -q -p 'synth -top {= tops.synthesized =}; check -assert; write_verilog -noattr build/netlist.v; tee -o $@ stat' $(RTL)

clean:
	rm -rf build
{%- if !tops.benches.is_empty() %}

SIMULATOR ?= verilator
SEED ?= 1
PACKETS ?= 32
MODE ?= rtl
BENCH := {= bench =}
SOURCES_rtl := $(RTL)
SOURCES_assertions := $(RTL) $(wildcard tb/checks/*.v)
SOURCES_netlist := build/netlist.v
SOURCES := $(or $(SOURCES_$(MODE)),$(error MODE is rtl, assertions or netlist)) $(BENCH)
DEFINES_assertions :={% for network in networks %} -D{= network.name() =}_ASSERTIONS{% endfor %}
{%- for network in networks %}{% if network.has_checked_links() %}
# Bit errors on the links, at one in N with PLUSARGS=+link_errors=N.
DEFINES_errors += -D{= network.name() =}_LINK_ERRORS
{%- endif %}{% endfor %}
# A netlist's vectors feed their own bits, which is no loop.
VERILATOR_FLAGS_netlist := -Wno-lint -Wno-UNOPTFLAT

build/netlist.v: build/synth.txt ;

.PHONY: sim sim-verilator sim-icarus
{%- if tops.benches.len() > 1 %}
# There are several benches. TB=NAME runs one.
TB ?= {= tops.benches.join(" ") =}
sim:
	for bench in $(TB); do $(MAKE) sim-$(SIMULATOR) TB=$$bench || exit; done
{%- else %}
sim: sim-$(SIMULATOR)
{%- endif %}

sim-verilator: {= build =}/Vtb
	$< +seed=$(SEED) +packets=$(PACKETS) $(PLUSARGS)

sim-icarus: {= build =}.vvp
	vvp -N $< +seed=$(SEED) +packets=$(PACKETS) $(PLUSARGS)

# The run is short, so compiling without optimisation is quickest.
# Verilator's Makefile refuses a folder with a space in its path unless CURDIR is relative.
{= build =}/Vtb: $(SOURCES) tb/main.cpp
	mkdir -p {= build =}
	cp tb/main.cpp {= build =}
	verilator --cc --exe --prefix Vtb --Mdir {= build =} --x-assign unique --x-initial unique \
	    --output-split 100000 --top-module {= chosen =} $(DEFINES) $(DEFINES_$(MODE)) $(DEFINES_errors) $(VERILATOR_FLAGS_$(MODE)) $(SOURCES) main.cpp
	$(MAKE) -s -C {= build =} -f Vtb.mk CURDIR=. OPT_FAST=-O0 OPT_GLOBAL=-O0

{= build =}.vvp: $(SOURCES)
	mkdir -p build
	iverilog -g2005 -s {= chosen =} -o $@ $(DEFINES) $(DEFINES_$(MODE)) $(DEFINES_errors) $(SOURCES)
{%- if more %}

include $(wildcard tb/*.mk)
{%- endif %}
{%- endif %}
