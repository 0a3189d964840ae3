# shellcheck shell=bash
# What the scripts share. Each sources this, and then works from the project's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export LC_ALL=C

release=$(realpath -m "${CARGO_TARGET_DIR:-target}/release")
foxen=$release/foxen
answers=data/answers.txt

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# need COMMAND WHERE_TO_GET_IT
need() {
    command -v "$1" >/dev/null || fail "needs $1 ($2)"
}

build() {
    cargo build --quiet --release --locked
}

build_examples() {
    cargo build --quiet --release --locked --examples
}

# Leaves bundle-PUZZLE and bundle-PUZZLE.rs in the scratch folder.
build_bundles() {
    local puzzle
    for puzzle in fox ball quest; do
        "$foxen" bundle "$puzzle" >"$scratch/bundle-$puzzle.rs"
        rustc --edition 2021 -O -D warnings --out-dir "$scratch" "$scratch/bundle-$puzzle.rs"
    done
}

# Prints "PUZZLE SHAPE" for every workload.
shapes() {
    awk '$3 == 1000000 { print $1, $2 }' "$answers"
}

# fits_bundle SHAPE: a bundle does not spill, and these shapes have too much text for 64 MiB.
fits_bundle() {
    [[ ! $1 =~ ^(long|prefix|grow|urls)$ ]]
}

# generate PUZZLE SHAPE LINES
generate() {
    "$foxen" gen "$1" --shape "$2" --lines "$3"
}

# checksum PUZZLE SHAPE LINES: what cksum prints for that workload's right answer.
checksum() {
    sed -n "s/^$1 $2 $3 //p" "$answers"
}

# verify PUZZLE SHAPE LINES: fails unless standard input is that workload's right answer.
verify() {
    [[ $(cksum) == "$(checksum "$@")" ]] || fail "wrong answer to $1 $2 at $3 lines"
}

machine() {
    local cpu
    cpu=$(sed -n 's/^model name[^:]*: //p' /proc/cpuinfo 2>/dev/null | sed -n 1p)
    echo "${cpu:-$(uname -m)}, $(getconf _NPROCESSORS_ONLN) cores"
}
