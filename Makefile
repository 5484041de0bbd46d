CONFIG ?= configs/mesh4x4.toml
BENCHES := $(addprefix bench-,generate simulate agreement routing throughput cost links kinds axi service collectives planes clocks explore fit)
NEWEST := PATH="$(CURDIR)/target/newest/bin:$$PATH"
NOCGEN := cargo run --quiet --release --
VENV := target/venv
SLOW_TESTS := $(shell grep '::' tests/slow.txt)
QUICK_TESTS := cargo test --locked --no-fail-fast -- --exact $(addprefix --skip=,$(SLOW_TESTS))
RTL := $(shell find templates/rtl -name '*.v')
PYTHON := $(shell find benches scripts src templates testbenches tests -name '*.py')
TYPED_PYTHON := $(filter-out tests/% testbenches/%,$(PYTHON))

# The shards of tests/long, and for each the parts of its tests' names.
LONG_SHARDS := topologies routing links shares combined proofs axi peripherals services guides flows fit kinds
LONG_topologies := every_example_drains::topologies
LONG_routing := every_example_drains::routing
LONG_links := every_example_drains::links
LONG_shares := shares:: ack_nack::
LONG_combined := every_example_drains::combined
LONG_proofs := fabrics::is_proved:: proves:: left_bounded proofs::
LONG_axi := axi::
LONG_peripherals := peripherals::
LONG_services := services:: dma::
LONG_guides := guides::
LONG_flows := flows::
LONG_fit := fit::
LONG_kinds := kinds:: every_example_drains::kinds

.PHONY: demo test lint lint-rtl lint-python tools test-tools cocotb2 test-mutations test-slurm bench $(BENCHES)
.PHONY: test-long $(addprefix test-long-,slow $(LONG_SHARDS) rest random mixes engines) test-newest test-newest-quick test-newest-slow

## Generate, simulate and synthesize CONFIG.
demo: tools
	$(NOCGEN) --config "$(CONFIG)"
	$(NOCGEN) test --config "$(CONFIG)"
	$(NOCGEN) sim --config "$(CONFIG)" --traffic uniform --rate 0.3
	$(NOCGEN) synth --config "$(CONFIG)"

## Everything that a change must pass.
test: lint
	$(QUICK_TESTS)

lint: lint-rtl lint-python
	cargo fmt --check
	cargo check --locked
	cargo clippy --locked --all-targets -- -D warnings

## Each hand-written module as the top, with its default parameters.
lint-rtl: tools
	@printf '%s\n' $(basename $(notdir $(RTL))) | xargs -P "$$(getconf _NPROCESSORS_ONLN)" -I MODULE \
	    verilator --lint-only -Wall -Wno-DECLFILENAME --top-module nocgen_MODULE $(RTL)

lint-python: test-tools
	$(if $(PYTHON),$(VENV)/bin/ruff check --no-cache --line-length 120 $(PYTHON))
	$(if $(TYPED_PYTHON),$(VENV)/bin/mypy --strict --cache-dir target/mypy $(TYPED_PYTHON))

tools:
	@scripts/install-tools.sh

# Installs the pinned packages $(1) in the Python environment $(2), unless it has them.
install-python = cmp -s $(1) $(2)/installed || { echo "Installing $(1) in $(2)" && python3 -m venv --clear $(2) && \
    $(2)/bin/pip install --quiet --disable-pip-version-check --no-compile --no-deps -r $(1) && cp $(1) $(2)/installed; }

## What only the tests need: a browser, and the pinned Python tools.
test-tools: tools
	@scripts/install-tools.sh tests
	@$(call install-python,scripts/requirements.txt,$(VENV))

cocotb2:
	@$(call install-python,scripts/requirements-cocotb2.txt,$(VENV)-cocotb2)

## The tests that are too slow for CI, in shards of under 30 minutes. `make test-long-proofs` and the like run one.
test-long: $(addprefix test-long-,slow $(LONG_SHARDS) rest random mixes engines)

test-long-slow: test-tools
	cargo test --locked --no-fail-fast --lib --test suite -- --exact $(SLOW_TESTS)

$(addprefix test-long-,$(LONG_SHARDS)): test-long-%: test-tools
	cargo test --locked --test long -- $(LONG_$*)

test-long-axi test-long-services test-long-peripherals: cocotb2

## Whatever no other shard names, so that no test is left out.
test-long-rest: test-tools
	cargo test --locked --test long -- $(addprefix --skip=,$(foreach shard,$(LONG_SHARDS),$(LONG_$(shard))))

test-long-random: test-tools
	PROPTEST_CASES=200 cargo test --locked --test suite -- random_configs::

test-long-mixes: test-tools
	PROPTEST_CASES=200 cargo test --locked --test suite -- random_features::

test-long-engines: test-tools
	PROPTEST_CASES=64 cargo test --locked --test suite -- sliced::on_any_mix

## Seeded mutations of templates/rtl, each under the small tests of its module.
test-mutations: tools
	cargo build --locked
	python3 -m scripts.mutations --jobs "$$(getconf _NPROCESSORS_ONLN)"

## `sweep` and `explore` through a real one-node Slurm. Needs root, and the packages that the script names.
test-slurm: tools
	cargo build --locked
	scripts/test-slurm.sh target/debug/nocgen

## The tests with the newest Verilator, Yosys and Icarus, from conda-forge. Needs micromamba.
test-newest: test-newest-quick test-newest-slow

test-newest-quick: test-tools target/newest
	$(NEWEST) $(QUICK_TESTS)

test-newest-slow: test-tools target/newest
	$(NEWEST) $(MAKE) test-long-slow

target/newest:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge verilator yosys iverilog

## The tables of docs/performance.md. BOOKSIM=PATH times a BookSim 2 binary beside the simulator.
bench: $(BENCHES)

## The peers' figures are from conda-forge's Yosys, so these need micromamba.
bench-cost bench-axi bench-service: tools target/newest
	$(NEWEST) cargo bench --quiet --bench $(@:bench-%=%)

## GRAPHS=FOLDER adds the published graphs that docs/fit.md names.
bench-fit: tools target/newest
	$(NEWEST) cargo bench --quiet --bench fit -- $(GRAPHS)

$(filter-out bench-cost bench-axi bench-service bench-fit,$(BENCHES)): tools
	BOOKSIM="$(BOOKSIM)" cargo bench --quiet --bench $(@:bench-%=%)
