#!/usr/bin/env bash
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]
#
# Runs each fuzz target with debug assertions, for ten minutes by default. Needs a nightly
# toolchain and cargo-fuzz. A failing input is left in tests/fuzz/artifacts.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need cargo-fuzz "cargo install cargo-fuzz"
fuzz() {
    cargo +nightly fuzz "$1" --fuzz-dir tests/fuzz "${@:2}"
}

# ball and quest make temporary files for each input, which takes far longer on a disk.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(fuzz list)

for target in "${targets[@]}"; do
    corpus=tests/fuzz/corpus/$target
    mkdir -p "$corpus"
    for sample in data/samples/*/*.in; do
        # The first three bytes of an input say how its reads are cut.
        { printf '\1\2\3' && cat "$sample"; } >"$corpus/${sample##*/}"
        { printf '\1\2\3' && gzip -n <"$sample"; } >"$corpus/${sample##*/}.gz"
    done
    # AddressSanitizer would leave ball and quest a few hundred inputs a second. memcheck.sh has them.
    sanitizer=address longest=2048
    [[ $target != ball && $target != quest ]] || sanitizer=none longest=256
    fuzz run --debug-assertions --no-trace-compares --sanitizer "$sanitizer" \
        --target-dir "tests/fuzz/target/$sanitizer" "$target" -- -max_total_time="$seconds" \
        -max_len="$longest" -dict=tests/fuzz/keywords.dict -timeout=20 -print_final_stats=1 \
        -entropic_scale_per_exec_time=1
done
