{= banner =}
#   make lint     Verilator's lint, with all warnings on
{%- if is_fabric %}
#   make sim      the self-checking testbench; takes SIMULATOR=icarus, SEED=N and PACKETS=N
{%- endif %}
#   make synth    Yosys's generic synthesis; the report is build/synth.txt

RTL := $(shell cat {= name =}.f)

.PHONY: lint synth clean
lint:
	verilator --lint-only -Wall --top-module {= top =}{% if is_fabric %}_axis{% endif %} -f {= name =}.f

synth: build/synth.txt
	@cat $<

build/synth.txt: $(RTL)
	mkdir -p build
	yosys -q -p 'synth -top {= top =}; check -assert; write_verilog -noattr build/netlist.v; tee -o $@ stat' $(RTL)

clean:
	rm -rf build
{%- if is_fabric %}

SIMULATOR ?= verilator
SEED ?= 1
PACKETS ?= 32
BENCH := tb/{= name =}_tb.v tb/{= name =}_tb_traffic.v

.PHONY: sim sim-verilator sim-icarus
sim: sim-$(SIMULATOR)

sim-verilator: build/verilator/Vtb
	$< +seed=$(SEED) +packets=$(PACKETS)

sim-icarus: build/tb.vvp
	vvp -N $< +seed=$(SEED) +packets=$(PACKETS)

# The run is short, so compiling without optimisation is quickest.
# Verilator's Makefile refuses a folder with a space in its path unless CURDIR is relative.
build/verilator/Vtb: $(RTL) $(BENCH) tb/main.cpp
	mkdir -p build/verilator
	cp tb/main.cpp build/verilator
	verilator --cc --exe --prefix Vtb --Mdir build/verilator --x-assign unique --x-initial unique \
	    --output-split 100000 --top-module {= name =}_tb $(RTL) $(BENCH) main.cpp
	$(MAKE) -s -C build/verilator -f Vtb.mk CURDIR=. OPT_FAST=-O0 OPT_GLOBAL=-O0

build/tb.vvp: $(RTL) $(BENCH)
	mkdir -p build
	iverilog -g2005 -s {= name =}_tb -o $@ $(RTL) $(BENCH)
{%- endif %}
