#!/usr/bin/env bash
# Measures foxen far beyond the judges' sizes, and fails if a target is missed. Takes about six
# minutes and 15 GB of room in TMPDIR. Needs GNU time.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need /usr/bin/time "GNU time"
ROUNDS=3
misses=0

# measure NAME CMD...: adds a line of seconds and peak KiB to NAME's runs.
measure() {
    /usr/bin/time --quiet --append --output "$scratch/$1.runs" --format '%e %M' "${@:2}"
}

seconds() {
    sort -n "$scratch/$1.runs" | awk '{ time[NR] = $1 } END { print time[int((NR + 1) / 2)] }'
}

mib() {
    awk '$2 > peak { peak = $2 } END { printf "%.1f", peak / 1024 }' "$scratch/$1.runs"
}

# ratio seconds|mib NAME NAME
ratio() {
    awk -v a="$("$1" "$2")" -v b="$("$1" "$3")" 'BEGIN { printf "%.2f", a / b }'
}

# row WORK FIGURE UNIT [MOST]
row() {
    local verdict=
    if (($# == 4)); then
        verdict="at most $4"
        if awk -v figure="$2" -v most="$4" 'BEGIN { exit figure <= most }'; then
            verdict+=": missed"
            misses=$((misses + 1))
        fi
    fi
    printf '%-52s %7s %-4s %s\n' "$1" "$2" "$3" "$verdict" | sed 's/ *$//'
}

# prepare PUZZLE SHAPE LINES: saves the workload as LINES.in, and verifies foxen's answer to it.
prepare() {
    generate "$@" >"$scratch/$3.in"
    sync "$scratch/$3.in"
    "$foxen" "$1" "$scratch/$3.in" | verify "$@"
}

# measure_on LINES NAME CMD...: with that input in the page cache, and the output discarded.
measure_on() {
    cksum "$scratch/$1.in" >/dev/null
    measure "${@:2}" <"$scratch/$1.in" >/dev/null
}

# stream PUZZLE SHAPE EXPONENT
stream() {
    generate "$1" "$2" $((10 ** $3)) | measure "$1" "$foxen" "$1" | verify "$1" "$2" $((10 ** $3))
    row "$1 $2, 10^$3 lines through a pipe: memory" "$(mib "$1")" MiB 16
}

ball() {
    local small=10000000 large=100000000
    prepare ball random $small
    prepare ball random $large
    for _ in $(seq $ROUNDS); do
        measure_on $small small "$foxen" ball
        measure_on $small sort sort --parallel=1 -S 64M
        measure_on $large large "$foxen" ball
    done
    row "ball random, 10^7: time" "$(seconds small)" s
    row "ball random, 10^7: memory" "$(mib small)" MiB 64
    row "ball random, 10^7: time over sort -S 64M's" "$(ratio seconds small sort)" x 1
    row "ball random, 10^8: time" "$(seconds large)" s
    row "ball random, 10^8: memory" "$(mib large)" MiB 64
    row "ball random, 10^8: time over 10^7's" "$(ratio seconds large small)" x 15
    rm "$scratch"/*.{in,runs}
}

quest() {
    local small=1000000 large=10000000
    prepare quest "$1" $small
    prepare quest "$1" $large
    for _ in $(seq $ROUNDS); do
        measure_on $small small "$foxen" quest
        measure_on $large large "$foxen" quest
    done
    row "quest $1, 10^7: time" "$(seconds large)" s
    row "quest $1, 10^7: memory" "$(mib large)" MiB
    row "quest $1, 10^7: time over 10^6's" "$(ratio seconds large small)" x 20
    row "quest $1, 10^7: memory over 10^6's" "$(ratio mib large small)" x 11
    rm "$scratch"/*.{in,runs}
}

# endless PUZZLE WHAT START: a line of 1 GB with no end must be refused.
endless() {
    local status=0
    measure "$2" "$foxen" "$1" 2>/dev/null < <(
        printf %b "$3"
        head -c 1000000000 /dev/zero | tr '\0' a
    ) || status=$?
    ((status == 1)) || fail "$1 ended with status $status on an endless $2"
    row "$1, a $2 of 1 GB refused: time" "$(seconds "$2")" s 1
    row "$1, a $2 of 1 GB refused: memory" "$(mib "$2")" MiB 64
}

build
echo "Median time and greatest peak memory, on $(machine)"
stream fox random 9
ball
quest mixed
quest sorts
stream quest churn 7
endless fox move '1\n'
endless ball name '1\n'
endless quest word ''
((misses == 0)) || fail "$misses missed"
