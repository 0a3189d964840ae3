#!/usr/bin/env bash
# Runs the solver tests, and each part of the command, for 64-bit Windows under Wine. WINDOWS_PYTHON
# names a folder with python.exe, to judge a Python source too.
# Needs Rust's standard library for it (rustup target add x86_64-pc-windows-gnu), or
# else the rust-src component to build that from. WINE names another wine command.

# shellcheck source=scripts/emulated.sh
source "$(dirname "$0")/emulated.sh"

target=x86_64-pc-windows-gnu
compiler=x86_64-w64-mingw32-gcc
wine=${WINE:-wine}
need "$wine" "Debian's wine and wine64"
need pgrep "Debian's procps"
need "$compiler" "Debian's gcc-mingw-w64-x86-64-win32"

export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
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

prepare_rust_for_windows
check_target "$target" "$wine" .exe "${windows_flags[@]}"

# No shell expands a pattern on Windows, and names there ignore case.
emulated_foxen ball --out-dir matched 'samples/ball/t*.in'
[[ $(echo matched/*) == "matched/three-friends.out matched/two-friends.out" ]] ||
    fail "a pattern was not expanded"
mkdir other
cp samples/fox/sample.in other/SAMPLE.in
refused 2 "would both be written" fox --out-dir clash samples/fox/sample.in other/SAMPLE.in

# shows CODE WORDS ARGUMENTS...: foxen must exit with CODE, and print WORDS.
shows() {
    local code=0
    emulated_foxen "${@:3}" >shown 2>&1 || code=$?
    if [[ $code != "$1" ]] || ! grep -qF -- "$2" shown; then
        fail "foxen ${*:3}: exit $code, $(cat shown)"
    fi
}

"$compiler" -O2 -o mine.exe "$project/tests/solutions/fox_windows.c"
judge=(judge fox --cases samples/fox --case sample --time 60)
shows 0 "sample  AC" "${judge[@]}"
shows 0 "sample  AC" "${judge[@]}" -- ./mine
! grep -q whitespace shown || fail "Windows' line ends were held against a program"
shows 1 "sample  WA" "${judge[@]}" -- ./mine misplays
shows 1 "sample  TLE" judge fox --case sample --time 1 -- ./mine sleeps
shows 1 "sample  MLE" "${judge[@]}" -- ./mine hogs
shows 1 "sample  MLE" "${judge[@]}" -- ./mine launches-a-hog
shows 1 "sample  OLE" "${judge[@]}" -- ./mine floods
shows 1 "exit status 0xC0000005" "${judge[@]}" -- ./mine crashes
shows 1 "stderr: gave up" "${judge[@]}" -- ./mine exits
shows 0 "sample  AC" "${judge[@]}" -- ./mine leaves-a-child
! pgrep -f '^left-behind sleeps' >/dev/null || fail "a child was left running"
shows 4 "cannot start" "${judge[@]}" -- ./absent
shows 1 "Fox" hunt fox --time 60 -- ./mine misplays

bench=(bench fox --lines 1000 --io pipe --against '.\mine.exe')
shows 0 "speed vs. first row" "${bench[@]}" --save saved.json
shows 0 "baseline" bench --baseline saved.json --fail-over 1000000
shows 1 "first difference" "${bench[@]}" -- ./mine misplays

if [[ -n ${WINDOWS_PYTHON:-} ]]; then
    WINEPATH=$(cd "$project" && "${wine}path" -w "$WINDOWS_PYTHON")
    export WINEPATH
    cp "$project/tests/solutions/quest.py" .
    echo 'print("Rock")' >wrong.py
    echo 'while True: pass' >endless.py
    echo '1 / 0' >crashing.py
    shows 0 "AC" judge quest --cases samples/quest --time 60 quest.py
    shows 1 "sample  WA" "${judge[@]}" wrong.py
    shows 1 "sample  TLE" judge fox --case sample --time 1 endless.py
    shows 1 'File "crashing.py", line 1' "${judge[@]}" crashing.py
else
    echo "skipped Python: WINDOWS_PYTHON is not set" >&2
fi
echo "Windows: works"
