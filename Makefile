CONFIG ?= configs/mesh4x4.toml
BENCHES := $(addprefix bench-,generate simulate agreement routing throughput cost)
NEWEST := PATH="$(CURDIR)/target/newest/bin:$$PATH"
NOCGEN := cargo run --quiet --release --

.PHONY: demo test lint tools test-long test-newest bench $(BENCHES)

## Generate, simulate and synthesize CONFIG.
demo: tools
	$(NOCGEN) --config "$(CONFIG)"
	$(NOCGEN) test --config "$(CONFIG)"
	$(NOCGEN) sim --config "$(CONFIG)" --traffic uniform --rate 0.3
	$(NOCGEN) synth --config "$(CONFIG)"

## Everything that a change must pass.
test: lint
	cargo test --locked

lint: tools
	cargo fmt --check
	cargo check --locked
	cargo clippy --locked --all-targets -- -D warnings
	for file in templates/rtl/*.v; do \
	    verilator --lint-only -Wall -Wno-DECLFILENAME --top-module nocgen_$$(basename $$file .v) templates/rtl/*.v || exit; \
	done

tools:
	@scripts/install-tools.sh

## Every example in Verilator and in `sim`, proofs of larger routers, and many more random configs.
test-long: tools
	cargo test --test long
	PROPTEST_CASES=200 cargo test --test suite random_

## The tests with the newest Verilator, Yosys and Icarus, from conda-forge. Needs micromamba.
test-newest: tools target/newest
	$(NEWEST) cargo test

target/newest:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge verilator yosys iverilog

## The tables of docs/performance.md. BOOKSIM=PATH times a BookSim 2 binary beside the simulator.
bench: $(BENCHES)

## The peers' figures are from conda-forge's Yosys, so this one needs micromamba.
bench-cost: tools target/newest
	$(NEWEST) cargo bench --quiet --bench cost

$(filter-out bench-cost,$(BENCHES)): tools
	BOOKSIM="$(BOOKSIM)" cargo bench --quiet --bench $(@:bench-%=%)
