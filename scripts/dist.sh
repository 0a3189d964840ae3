#!/usr/bin/env bash
# Writes to target/dist what installs foxen without Rust: for this Linux and for 64-bit Windows, a
# wheel and an archive each, and their checksums. Installs the tools that it lacks.
# "dist.sh linux" or "dist.sh windows" builds for just that system.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

systems=${1:-linux windows}
[[ $systems =~ ^(linux|windows|linux\ windows)$ ]] || fail "usage: dist.sh [linux|windows]"
export CARGO_TARGET_DIR=${release%/release} CARGO_PROFILE_RELEASE_STRIP=symbols
tools=$CARGO_TARGET_DIR/dist-tools
made=$scratch/dist
version=$(cargo pkgid | sed 's/.*[#@]//')

# build_for TARGET COMMAND_FILE [MATURIN_FLAG...]: makes the wheel, and fills the folder named
# $package for the archive.
build_for() {
    "$tools/bin/maturin" build --quiet --release --locked --target "$1" --out "$made" "${@:3}"
    package=foxen-$version-$1
    mkdir "$scratch/$package"
    cp -r "$CARGO_TARGET_DIR/$1/release/$2" LICENSE README.md CHANGELOG.md docs "$scratch/$package"
}

build_for_linux() {
    local target command
    target=$(rustc --print host-tuple)
    # With the C library inside it, it runs on distributions older than this one.
    RUSTFLAGS="${RUSTFLAGS-} -C target-feature=+crt-static" \
        build_for "$target" foxen --compatibility manylinux2014
    command=$scratch/$package/foxen
    [[ $(readelf --dynamic "$command") != *NEEDED* ]] || fail "the Linux binary is not static"
    mkdir "$scratch/$package/completions"
    "$command" completions bash >"$scratch/$package/completions/foxen.bash"
    "$command" completions fish >"$scratch/$package/completions/foxen.fish"
    "$command" completions zsh >"$scratch/$package/completions/_foxen"
    tar -czf "$made/$package.tar.gz" --owner 0 --group 0 -C "$scratch" "$package"
}

build_for_windows() {
    command -v x86_64-w64-mingw32-gcc >/dev/null || install_packages gcc-mingw-w64-x86-64-win32
    prepare_rust_for_windows
    # A release aborts on a panic, and Cargo builds that part of the library only when asked.
    build_for x86_64-pc-windows-gnu foxen.exe "${windows_flags[@]/%/=std,panic_abort}"
    python3 -m zipfile --create "$made/$package.zip" "$scratch/$package"
}

python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check "$(grep -o 'maturin==[0-9.]*' pyproject.toml)"

for system in $systems; do
    "build_for_$system"
done
(cd "$made" && sha256sum foxen-* | tee SHA256SUMS)
# Only a run that succeeds replaces the last one's files.
rm -rf "$CARGO_TARGET_DIR/dist"
mv "$made" "$CARGO_TARGET_DIR/dist"
