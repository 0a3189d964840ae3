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

# install_packages DEBIAN_PACKAGE...
install_packages() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    need apt-get "or else what Debian packages as $*"
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@"
}

# Finds or fetches Rust's standard library for 64-bit Windows, or else has Cargo build it from the
# rust-src component. Leaves the flags that Cargo then needs in windows_flags.
# shellcheck disable=SC2034
prepare_rust_for_windows() {
    local target=x86_64-pc-windows-gnu library sources name
    library=$(rustc --print target-libdir --target "$target")
    sources=$(rustc --print sysroot)/lib/rustlib/src/rust/library
    windows_flags=()
    ! compgen -G "$library/libstd-*" >/dev/null || return 0
    if [[ ! -d $sources ]]; then
        rustup target add "$target"
        return
    fi
    export RUSTC_BOOTSTRAP=1
    windows_flags=(-Zbuild-std)
    # Cargo does not build these two, and the linker looks for them in the toolchain.
    mkdir -p "$library"
    for name in rsbegin rsend; do
        [[ -f $library/$name.o ]] ||
            rustc --target "$target" --emit=obj -o "$library/$name.o" "$sources/rtstartup/$name.rs"
    done
}

build() {
    cargo build --quiet --release --locked
}

# build_revision REV: builds it apart from the working tree, and sets commit and foxen_at_commit.
build_revision() {
    local builds=$release/../regress
    commit=$(git rev-parse --quiet --verify "$1^{commit}") || {
        printf '%s: no such revision: %q\n' "${0##*/}" "$1" >&2
        exit 2
    }
    foxen_at_commit=$builds/$commit/foxen
    [[ ! -x $foxen_at_commit ]] || return 0

    echo "building ${commit:0:12}" >&2
    mkdir -p "$scratch/source" "$builds/$commit"
    # With today's dates, or cargo would take an older revision's files for built already.
    git archive "$commit" | tar -x -m -C "$scratch/source"
    (cd "$scratch/source" && CARGO_TARGET_DIR=$builds/target build)
    cp "$builds/target/release/foxen" "$foxen_at_commit"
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
