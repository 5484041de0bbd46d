#   make           runs the firmware on both cores; with LOCK=0 it loses updates, and fails
#   make direct    times the loads of one core that is wired straight to a RAM
#   make copy      runs firmware that drives a DMA engine, on the fabric of copy.toml
#   make lint      Verilator's lint, with all warnings on

NOCGEN ?= nocgen
PYTHON ?= python3
CROSS ?= riscv64-linux-gnu-
ROUNDS ?= 50
LOCK ?= 1

FIRMWARE := build/count_$(ROUNDS)_lock$(LOCK)
FABRIC := build/soc/soc.f
RTL := build/picorv32.v $(wildcard rtl/*.v)
# The Verilog of the system around the fabric in the folder $(1).
sources = -I$(1)/integration $(RTL) $(addprefix $(1)/,$(shell cat $(1)/soc.f))
SOURCES = $(call sources,build/soc)
# The firmware needs no library, so a compiler for 64-bit Linux serves as well as any.
COMPILE = $(CROSS)gcc -march=rv32i -mabi=ilp32 -O2 -Wall -Wextra -Werror -ffreestanding -fno-pic -nostdlib -static \
    -Wl,--build-id=none,--no-warn-rwx-segments -T firmware/link.ld -o $@ firmware/start.S

.PHONY: system direct copy lint clean
.DELETE_ON_ERROR:

system direct: %: $(FIRMWARE).hex $(FABRIC) $(RTL)
	@iverilog -g2005 -s $@_tb -P$@_tb.IMAGE='"$<"' -P$@_tb.ROUNDS=$(ROUNDS) -o build/$@.vvp \
	    $(SOURCES) tb/load_timer.v tb/$@_tb.v
	vvp -N build/$@.vvp

copy: build/copy.hex build/copy/soc.f $(RTL)
	@iverilog -g2005 -s copy_tb -Pcopy_tb.IMAGE='"$<"' -o build/copy.vvp $(call sources,build/copy) tb/copy_tb.v
	vvp -N build/copy.vvp

lint: $(FABRIC) $(RTL)
	@verilator --lint-only -Wall --timescale 1ns/1ps --top-module system lint.vlt $(SOURCES)

clean:
	rm -rf build

$(FABRIC) build/copy/soc.f: build/%/soc.f: %.toml
	$(NOCGEN) --config $< --out $(@D)
	@touch $@

build/picorv32.v:
	@mkdir -p build
	$(PYTHON) -c 'import shutil, pythondata_cpu_picorv32 as core; shutil.copy(core.data_file("$(@F)"), "$@")'

$(FIRMWARE).elf: firmware/start.S firmware/count.c firmware/link.ld $(FABRIC)
	$(COMPILE) -DROUNDS=$(ROUNDS) -DLOCK=$(LOCK) -Ibuild/soc/integration firmware/count.c

build/copy.elf: firmware/start.S firmware/copy.c firmware/link.ld build/copy/soc.f
	$(COMPILE) -Ibuild/copy/integration firmware/copy.c

%.hex: %.elf
	$(CROSS)objcopy -O verilog --verilog-data-width 4 $< $@
