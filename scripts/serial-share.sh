#!/usr/bin/env bash
# Measures the share of each run's CPU time that only one thread can do. That is every sample of the
# main thread outside crew::shared_work.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need perf "Debian's linux-perf"

# row file|pipe PUZZLE SHAPE EXPONENT
row() {
    local workload=("$2" "$3" $((10 ** $4)))
    generate "${workload[@]}" >"$scratch/input"
    "$foxen" "$2" -q <"$scratch/input" | verify "${workload[@]}"
    if [[ $1 == file ]]; then exec <"$scratch/input"; else exec < <(cat "$scratch/input"); fi
    perf record --quiet --freq 997 --call-graph dwarf,65528 --output "$scratch/samples" \
        "$foxen" "$2" -q --threads 2 >/dev/null
    perf script --input "$scratch/samples" --fields pid,tid,ip,sym --no-inline |
        awk -v RS= -v title="$2 $3, 10^$4 lines, from a $1" '
            { split($1, ids, "/"); serial += ids[1] == ids[2] && !/shared_work/ }
            END { printf "%-38s %5.0f%%\n", title, 100 * serial / NR }'
}

build
printf '%-38s %6s\n' "" serial
row file fox random 9
row file ball random 7
row pipe ball random 7
row file quest urls 6
row file quest mixed 7
