#!/usr/bin/env bash
# Runs the solver tests, and the command's solving, batch and bundle paths, for 64-bit ARM Linux
# under qemu. Needs Rust's standard library for it: rustup target add aarch64-unknown-linux-gnu.

# shellcheck source=scripts/emulated.sh
source "$(dirname "$0")/emulated.sh"

compiler=aarch64-linux-gnu-gcc
need qemu-aarch64 "Debian 13's qemu-user"
need "$compiler" "Debian's gcc-aarch64-linux-gnu and libc6-dev-arm64-cross"

# For each thread that has ended, qemu 7.2 keeps 280 KiB, and 10.2 keeps 42 KiB.
qemu_version=$(qemu-aarch64 --version | sed -En '1s/.* version ([0-9]+).*/\1/p')
((qemu_version >= 10)) || fail "needs qemu 10 or later: under 7.2, one test takes over 10 GB"

# qemu finds the target's loader and C library under the folder that holds their lib/.
libc=$(realpath "$("$compiler" -print-file-name=libc.so.6)")
export QEMU_LD_PREFIX=${QEMU_LD_PREFIX:-${libc%/lib*/*}}
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=$compiler

check_target aarch64-unknown-linux-gnu qemu-aarch64 ""
echo "ARM: works"
