#!/usr/bin/env bash
# Runs every shape at 10^6 lines through the release build, from a file and from a pipe, and
# through its bundle. Fails unless each gives the right answer within 4.5 s and 64 MiB.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# row LABEL PUZZLE [-- CMD...]: judges the one case in the scratch folder.
row() {
    local label=$1 report
    shift
    report=$("$foxen" judge --cases "$scratch" --time 4.5 --memory 64M "$@") || misses=$((misses + 1))
    printf '%-22s%s\n' "$label" "$(sed '$d; 1s/^case//' <<<"$report")"
}

build
build_bundles
misses=0
echo "10^6 lines against 4.5 s and 64 MiB, on $(machine)"
while read -r puzzle shape; do
    save_case "$puzzle" "$shape" "$scratch/case"
    # So that the system does not write these out in the middle of a timing.
    sync "$scratch"/case.*
    cksum "$scratch/case.in" >/dev/null
    row "$puzzle $shape file" "$puzzle"
    # shellcheck disable=SC2016
    row "$puzzle $shape pipe" "$puzzle" -- sh -c 'cat | "$0" "$1"' "$foxen" "$puzzle"
    # A bundle does not spill, and these names take 300 MB.
    [[ $shape == long || $shape == prefix ]] ||
        row "$puzzle $shape bundle" "$puzzle" -- "$scratch/bundle-$puzzle"
done < <(shapes)
((misses == 0)) || fail "$misses missed"
