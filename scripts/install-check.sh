#!/usr/bin/env bash
# Installs foxen from the packaged crate and from the git repository's HEAD, outside the checkout,
# and has each installed binary solve, generate, bundle, judge and benchmark.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

project=$PWD
export CARGO_TARGET_DIR=$scratch/target

# try_installed NAME CARGO_INSTALL_ARGUMENTS...
try_installed() {
    local foxen=$scratch/$1/bin/foxen puzzle
    cargo install --quiet --locked --root "$scratch/$1" "${@:2}"
    # The binary must not lean on its sources.
    rm -rf "$scratch/crate"
    "$foxen" --version
    [[ $(printf '2\nRock\nFox\n' | "$foxen" fox) == $'Paper\nFoxen' ]] || fail "$1: wrong answer"
    build_bundles
    for puzzle in fox ball quest; do
        "$foxen" gen "$puzzle" --lines 1000 | "$foxen" "$puzzle" >/dev/null
        "$foxen" judge "$puzzle" -- "./bundle-$puzzle" | tail -n 1
        "$foxen" bench "$puzzle" --lines 10000 --against "./bundle-$puzzle" >/dev/null
    done
    echo "installed from $1: works"
}

cargo package --quiet --locked --no-verify --allow-dirty
cd "$scratch"
mkdir crate
tar -xzf target/package/foxen-*.crate -C crate --strip-components 1
try_installed package --path crate
try_installed git --git "file://$project" foxen
