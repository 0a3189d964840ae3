#!/usr/bin/env bash
# Measures foxen far beyond the judges' sizes, with each answer verified. Takes about three minutes
# and 12 GB of room in TMPDIR. Needs GNU time.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need /usr/bin/time "GNU time"

# solve PUZZLE SHAPE LINES: leaves the seconds and the peak KiB in the scratch folder.
solve() {
    /usr/bin/time --output "$scratch/usage" --format '%e %M' "$foxen" "$1" -q | verify "$@"
}

# row file|pipe PUZZLE SHAPE EXPONENT: a pipe's time is that of foxen gen, so it is left out.
row() {
    local workload=("$2" "$3" $((10 ** $4))) seconds kib
    if [[ $1 == file ]]; then
        generate "${workload[@]}" >"$scratch/input"
        sync "$scratch/input"
        solve "${workload[@]}" <"$scratch/input"
    else
        generate "${workload[@]}" | solve "${workload[@]}"
    fi
    read -r seconds kib <"$scratch/usage"
    [[ $1 == file ]] && seconds+=" s" || seconds=
    printf '%-38s %8s %4d MiB\n' "$2 $3, 10^$4 lines, from a $1" "$seconds" $(((kib + 1023) / 1024))
}

build
row pipe fox random 9
row file ball random 7
row file ball random 8
row file quest mixed 7
row pipe quest churn 7
