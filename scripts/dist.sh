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

install_tools() {
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    [[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check \
        "$(grep -o 'maturin==[0-9.]*' pyproject.toml)" wheel==0.48.0 ziglang==0.15.2
    PATH=$tools/bin:$PATH
}

# start_package TARGET: sets package, and fills the folder of that name with the docs and the
# notices that every system needs.
start_package() {
    local rust_docs
    rust_docs=$(rustc --print sysroot)/share/doc/rust
    package=foxen-$version-$1
    notices=$scratch/$package/third-party-notices

    mkdir -p "$notices/rust"
    cp -r LICENSE README.md CHANGELOG.md docs "$scratch/$package"
    scripts/notices.py "$1" >"$notices/crates.txt"
    cp "$rust_docs/COPYRIGHT-library.html" "$notices/rust"
    cp "$rust_docs"/licenses/{Apache-2.0,BSD-2-Clause,LLVM-exception,MIT,Unicode-3.0}.txt "$notices/rust"
}

# build_for TARGET COMMAND_FILE [MATURIN_FLAG...]: makes the wheel, with the package's notices in
# it, and adds the command to the package's folder.
build_for() {
    local work=$scratch/wheel-$1 licences
    maturin build --quiet --release --locked --target "$1" --out "$work" "${@:3}"
    cp "$CARGO_TARGET_DIR/$1/release/$2" "$scratch/$package"

    # maturin takes licence files only from the source tree, and these depend on the target.
    wheel unpack --dest "$work" "$work"/*.whl >&2
    licences=$work/foxen-$version/foxen-$version.dist-info/licenses
    mkdir -p "$licences" "$made"
    cp -r LICENSE "$notices" "$licences"
    wheel pack --dest-dir "$made" "$work/foxen-$version" >&2
}

build_for_linux() {
    local target command zig
    target=$(rustc --print host-tuple)
    start_package "$target"
    zig=$(python3 -c 'import ziglang; print(ziglang.__path__[0])')
    cp "$zig/LICENSE" "$notices/zig.txt"
    cp "$zig/lib/libunwind/LICENSE.TXT" "$notices/libunwind.txt"

    # Zig links against glibc 2.17, so the command runs on distributions older than this one.
    build_for "$target" foxen --zig --compatibility manylinux2014
    command=$scratch/$package/foxen
    # With glibc inside it, the LGPL would oblige us to supply the means to link it again.
    [[ $(readelf --dynamic "$command") == *libc.so* ]] || fail "glibc is linked statically"

    mkdir "$scratch/$package/completions"
    "$command" completions bash >"$scratch/$package/completions/foxen.bash"
    "$command" completions fish >"$scratch/$package/completions/foxen.fish"
    "$command" completions zsh >"$scratch/$package/completions/_foxen"
    tar -czf "$made/$package.tar.gz" --owner 0 --group 0 -C "$scratch" "$package"
}

build_for_windows() {
    local target=x86_64-pc-windows-gnu
    command -v x86_64-w64-mingw32-gcc >/dev/null || install_packages gcc-mingw-w64-x86-64-win32
    prepare_rust_for_windows
    start_package "$target"
    # GCC's own run-time library comes with an exception that asks for no notice.
    cp /usr/share/doc/mingw-w64-common/copyright "$notices/mingw-w64.txt"

    # A release aborts on a panic, and Cargo builds that part of the library only when asked.
    build_for "$target" foxen.exe "${windows_flags[@]/%/=std,panic_abort}"
    python3 -m zipfile --create "$made/$package.zip" "$scratch/$package"
}

install_tools
for system in $systems; do
    "build_for_$system"
done
(cd "$made" && sha256sum foxen-* | tee SHA256SUMS)
# Only a run that succeeds replaces the last one's files.
rm -rf "$CARGO_TARGET_DIR/dist"
mv "$made" "$CARGO_TARGET_DIR/dist"
