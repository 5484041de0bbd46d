#   make           runs the firmware on both cores; with LOCK=0 it loses updates, and fails
#   make direct    times the loads of one core that is wired straight to a RAM
#   make lint      Verilator's lint, with all warnings on

NOCGEN ?= nocgen
PYTHON ?= python3
CROSS ?= riscv64-linux-gnu-
ROUNDS ?= 50
LOCK ?= 1

FIRMWARE := build/count_$(ROUNDS)_lock$(LOCK)
FABRIC := build/soc/soc.f
INTEGRATION := build/soc/integration
RTL := build/picorv32.v $(wildcard rtl/*.v)
SOURCES = -I$(INTEGRATION) $(RTL) $(addprefix build/soc/,$(shell cat $(FABRIC)))

.PHONY: system direct lint clean
.DELETE_ON_ERROR:

system direct: %: $(FIRMWARE).hex $(FABRIC) $(RTL)
	@iverilog -g2005 -s $@_tb -P$@_tb.IMAGE='"$<"' -P$@_tb.ROUNDS=$(ROUNDS) -o build/$@.vvp \
	    $(SOURCES) tb/load_timer.v tb/$@_tb.v
	vvp -N build/$@.vvp

lint: $(FABRIC) $(RTL)
	@verilator --lint-only -Wall --timescale 1ns/1ps --top-module system lint.vlt $(SOURCES)

clean:
	rm -rf build

$(FABRIC): soc.toml
	$(NOCGEN) --config $< --out $(@D)
	@touch $@

build/picorv32.v:
	@mkdir -p build
	$(PYTHON) -c 'import shutil, pythondata_cpu_picorv32 as core; shutil.copy(core.data_file("$(@F)"), "$@")'

# The firmware needs no library, so a compiler for 64-bit Linux serves as well as any.
$(FIRMWARE).elf: firmware/start.S firmware/count.c firmware/link.ld $(FABRIC)
	$(CROSS)gcc -march=rv32i -mabi=ilp32 -O2 -Wall -Wextra -Werror -ffreestanding -fno-pic -nostdlib -static \
	    -Wl,--build-id=none,--no-warn-rwx-segments -T firmware/link.ld \
	    -DROUNDS=$(ROUNDS) -DLOCK=$(LOCK) -I$(INTEGRATION) -o $@ firmware/start.S firmware/count.c

$(FIRMWARE).hex: $(FIRMWARE).elf
	$(CROSS)objcopy -O verilog --verilog-data-width 4 $< $@
