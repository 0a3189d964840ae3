#!/usr/bin/env bash
# Usage: scripts/memcheck.sh [address|thread [TEST_NAME...]]
#
# Runs the solver tests under AddressSanitizer or ThreadSanitizer. They slide the ends of their
# inputs across the edges of blocks and buffers, and use several threads on tiny chunks. The latter
# needs Rust's rust-src component.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

sanitizer=${1:-address}
options=()
if [[ $sanitizer == thread ]]; then
    # It has to see the standard library's locks, and loses track of memory that mremap moves.
    cc -shared -o "$scratch/no_mremap.so" tests/support/no_mremap.c
    options=(-Zbuild-std --config "target.'cfg(unix)'.runner = 'env LD_PRELOAD=$scratch/no_mremap.so'")
fi
# Both are unstable options.
export RUSTC_BOOTSTRAP=1
# Naming the target keeps the sanitizer out of build scripts.
RUSTFLAGS=-Zsanitizer=$sanitizer cargo test --locked --test solvers "${options[@]}" \
    --target "$(rustc --print host-tuple)" --target-dir "$release/../$sanitizer-sanitized" -- "${@:2}"
