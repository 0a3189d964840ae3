#!/usr/bin/env bash
# Runs the solver tests under AddressSanitizer. They slide the ends of their inputs across the
# edges of blocks and buffers. Needs a nightly toolchain.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Naming the target keeps the sanitizer out of build scripts.
RUSTFLAGS=-Zsanitizer=address cargo +nightly test --locked --test solvers \
    --target "$(rustc --print host-tuple)" --target-dir "$release/../sanitized"
