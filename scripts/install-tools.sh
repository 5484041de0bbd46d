#!/bin/sh
# Installs the tools that the demo uses, where they are missing. With `tests`, also those of the tests.
set -eu

missing=""
need() { command -v "$1" >/dev/null || missing="$missing $2"; }
need g++ g++
need verilator verilator
need iverilog iverilog
need yosys yosys
need sta opensta
need nextpnr-ice40 nextpnr-ice40
[ -f /usr/share/qflow/tech/osu018/osu018_stdcells.lib ] || missing="$missing qflow-tech-osu018"
if [ "${1:-}" = tests ]; then
    need chromium chromium
    need dtc device-tree-compiler
    need gvpr graphviz
    # It builds bare 32-bit firmware too, and takes half the disk of gcc-riscv64-unknown-elf.
    need riscv64-linux-gnu-gcc gcc-riscv64-linux-gnu
    python3 -c 'import ensurepip' 2>/dev/null || missing="$missing python3-venv"
    # cocotb loads Python into the simulator as a shared library.
    python3 -c 'import os, sysconfig as s; os.stat(os.path.join(*s.get_config_vars("LIBDIR", "LDLIBRARY")))' \
        2>/dev/null || missing="$missing libpython3-dev"
fi

if ! command -v cargo >/dev/null; then
    echo "Rust is missing. Install it with rustup, then run this again." >&2
    exit 1
fi
if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    echo "Installing with rustup: rustfmt clippy"
    rustup component add rustfmt clippy
fi

[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "Install these with your package manager (the names are Debian's):$missing" >&2
    exit 1
fi
echo "Installing with apt-get:$missing"
as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
