#!/usr/bin/env bash
# Runs the solver tests, and the command's solving, batch and bundle paths, for 64-bit Windows
# under Wine. Needs Rust's standard library for it (rustup target add x86_64-pc-windows-gnu), or
# else the rust-src component to build that from. WINE names another wine command.

# shellcheck source=scripts/emulated.sh
source "$(dirname "$0")/emulated.sh"

target=x86_64-pc-windows-gnu
compiler=x86_64-w64-mingw32-gcc
wine=${WINE:-wine}
need "$wine" "Debian's wine and wine64"
need "$compiler" "Debian's gcc-mingw-w64-x86-64-win32"

export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
system=$WINEPREFIX/drive_c/windows/system32
mkdir -p "$WINEPREFIX"
# Wine's server otherwise ends three seconds after a program, and drops one that starts just then.
"${wine}server" -p120 </dev/null >/dev/null 2>&1 || :
if [[ ! -f $system/bcryptprimitives.dll ]]; then
    "$wine" wineboot --init
fi
# Rust takes its random numbers from a library that Wine 8 lacks.
if [[ ! -f $system/bcryptprimitives.dll ]]; then
    "$compiler" -shared -o "$system/bcryptprimitives.dll" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
C
fi

flags=()
library=$(rustc --print target-libdir --target "$target")
if ! compgen -G "$library/libstd-*" >/dev/null; then
    sources=$(rustc --print sysroot)/lib/rustlib/src/rust/library
    [[ -d $sources ]] || fail "needs the $target target, or rust-src"
    export RUSTC_BOOTSTRAP=1
    flags=(-Zbuild-std)
    # Cargo does not build these two, and the linker looks for them in the toolchain.
    mkdir -p "$library"
    for name in rsbegin rsend; do
        [[ -f $library/$name.o ]] ||
            rustc --target "$target" --emit=obj -o "$library/$name.o" "$sources/rtstartup/$name.rs"
    done
fi

check_target "$target" "$wine" .exe "${flags[@]}"

# No shell expands a pattern on Windows, and names there ignore case.
emulated_foxen ball --out-dir matched 'samples/ball/t*.in'
[[ $(echo matched/*) == "matched/three-friends.out matched/two-friends.out" ]] ||
    fail "a pattern was not expanded"
mkdir other
cp samples/fox/sample.in other/SAMPLE.in
refused 2 "would both be written" fox --out-dir clash samples/fox/sample.in other/SAMPLE.in
for command in judge hunt bench; do
    refused 2 WSL "$command" fox --time 1 -- solution.exe
done
echo "Windows: works"
