#!/usr/bin/env bash
# Installs foxen outside the checkout, and has each installed command solve, judge, hunt and
# benchmark. The arguments say from what, and by default it is all five:
#   wheel, archive   what dist.sh writes, with no Rust on PATH
#   package, git     the packaged crate, and the repository's HEAD; these also try the bundles
#   library          no command, but a crate that uses foxen::Solver; needs zstd and GNU time

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

project=$PWD
dist=${release%/release}/dist
(($#)) || set -- wheel archive package git library

# Runs a command as someone who has Python, and no Rust or C compiler.
with_only_python() {
    env -i PATH="$scratch/python/bin" "$@"
}

# try_without_rust COMMAND
try_without_rust() {
    local code=0
    with_only_python "$1" --version
    [[ $(printf '2\nRock\nFox\n' | gzip | with_only_python "$1" fox) == $'Paper\nFoxen' ]] ||
        fail "$1: wrong answer"
    with_only_python "$1" judge fox --time 60 fox.py | tail -n 1
    with_only_python "$1" hunt fox wrong.py >hunted || code=$?
    [[ $code == 1 && $(<hunted) == *Foxen* ]] || fail "$1: hunt missed a mistake"
    with_only_python "$1" bench fox --lines 10000 --against fox.py >/dev/null
}

# check_notices FOLDER: it has foxen's licence, and those of the C libraries and of Rust's own.
check_notices() {
    local holder
    cmp "$project/LICENSE" "$1/LICENSE"
    for holder in "Meta Platforms" "Microsoft Corporation" WHATWG "The Rust Project" "Zig contributors"; do
        grep -qr "$holder" "$1/third-party-notices" || fail "$1 lacks the notice of $holder"
    done
}

# try_from_source NAME CARGO_INSTALL_ARGUMENTS...
try_from_source() {
    local foxen=$scratch/$1/bin/foxen puzzle
    CARGO_TARGET_DIR=$scratch/target cargo install --quiet --locked --root "$scratch/$1" "${@:2}"
    # The binary must not lean on its sources.
    rm -rf crate
    try_without_rust "$foxen"
    build_bundles
    for puzzle in fox ball quest; do
        "$foxen" gen "$puzzle" --lines 1000 | "$foxen" "$puzzle" >/dev/null
        "$foxen" judge "$puzzle" -- "./bundle-$puzzle" | tail -n 1
        "$foxen" bench "$puzzle" --lines 10000 --against "./bundle-$puzzle" >/dev/null
    done
}

# solve_as_library [FILE]: the answer is right, and the program keeps to its 32 MiB.
solve_as_library() {
    /usr/bin/time --output peak --format %M "$scratch/target/release/solve" "$@" |
        (cd "$project" && verify ball random 3000000)
    (($(<peak) <= 32 * 1024)) || fail "the library took $(<peak) KiB"
}

try_library() {
    need zstd "Debian's zstd"
    need /usr/bin/time "GNU time"
    cargo new --quiet --vcs none solve
    cp "$project/tests/outside/solve.rs" solve/src/main.rs
    cp "$project/Cargo.lock" solve
    (
        cd solve
        cargo add --quiet --path "$project" --no-default-features --features engine
        [[ $(cargo tree --quiet) != *clap* ]] || fail "the library builds clap"
        CARGO_TARGET_DIR=$scratch/target cargo build --quiet --release
    )

    (cd "$project" && build)
    generate ball random 3000000 >ball.in
    solve_as_library ball.in
    solve_as_library < <(cat ball.in)
    solve_as_library < <(zstd --quiet --stdout ball.in)
}

if [[ $* =~ wheel|archive ]]; then
    scripts/dist.sh linux >/dev/null
    (cd "$dist" && sha256sum --quiet --check SHA256SUMS)
fi
cd "$scratch"
python3 -m venv python
cat >fox.py <<'PYTHON'
import sys
beats = {"Rock": "Paper", "Paper": "Scissors", "Scissors": "Rock", "Fox": "Foxen"}
for _, move in zip(range(int(input())), map(str.strip, sys.stdin)):
    if move == "Foxen":
        break
    print(beats[move])
PYTHON
sed 's/"Fox": "Foxen"/"Fox": "Fox"/' fox.py >wrong.py

for origin; do
    case $origin in
    wheel)
        with_only_python pip install --quiet --no-index --find-links "$dist" foxen
        try_without_rust foxen
        check_notices python/lib/python*/site-packages/foxen-*.dist-info/licenses
        ;;
    archive)
        mkdir archive
        tar -xzf "$dist"/foxen-*.tar.gz -C archive --strip-components 1
        try_without_rust archive/foxen
        check_notices archive
        ;;
    package)
        cargo package --quiet --locked --no-verify --allow-dirty --target-dir target \
            --manifest-path "$project/Cargo.toml"
        mkdir crate
        tar -xzf target/package/foxen-*.crate -C crate --strip-components 1
        try_from_source package --path crate
        ;;
    git) try_from_source git --git "file://$project" foxen ;;
    library) try_library ;;
    *) fail "usage: install-check.sh [wheel|archive|package|git|library]..." ;;
    esac
    echo "installed from $origin: works"
done
