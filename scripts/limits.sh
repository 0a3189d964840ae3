#!/usr/bin/env bash
# Runs every shape at 10^6 lines through the release build, from a file and from a pipe, and
# through its bundle. Fails unless each gives the right answer within 4.5 s and 64 MiB.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# row LABEL PIPELINE PROGRAM: judges a pipeline that runs PROGRAM, as "$0", on the current puzzle.
# Its answer goes through cksum, since keeping 600 MB of it would compete with the run.
row() {
    local report
    report=$("$foxen" judge "$puzzle" --cases "$scratch" --time 4.5 --memory 64M -- \
        bash -o pipefail -c "$2 | cksum" "$3" "$puzzle") || misses=$((misses + 1))
    # The case's own line comes first, and the details of a failure are indented.
    printf '%-22s%s\n' "$puzzle $shape $1" "$(sed -n '1s/^case//p; 1!{/^    /p}' <<<"$report")"
}

build
build_bundles
misses=0
echo "10^6 lines against 4.5 s and 64 MiB, on $(machine)"
# shellcheck disable=SC2016
while read -r puzzle shape; do
    generate "$puzzle" "$shape" 1000000 >"$scratch/case.in"
    checksum "$puzzle" "$shape" 1000000 >"$scratch/case.out"
    # So that the system does not write it out in the middle of a timing.
    sync "$scratch/case.in"
    row file '"$0" "$1"' "$foxen"
    row pipe '(cat || :) | "$0" "$1"' "$foxen"
    if fits_bundle "$shape"; then
        row bundle '"$0"' "$scratch/bundle-$puzzle"
    fi
done < <(shapes)
((misses == 0)) || fail "$misses missed"
