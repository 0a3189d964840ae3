#!/usr/bin/env bash
# Usage: scripts/scale.sh [far] [growth]
#
# Measures foxen beyond the judges' sizes, with each answer verified: far beyond them, and how its
# work grows with each shape. Takes about six minutes and 12 GB of room in TMPDIR. Needs Linux
# and GNU time.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need /usr/bin/time "GNU time"
input=$scratch/input
# Work that grows faster than the input soon passes this.
most_writes=8

# solve CHECKSUM BUDGET_MIB PUZZLE: sets seconds, mib and written, which is in bytes.
solve() {
    local sum kib
    # The count of a subshell takes in its children, and the answer is no temporary write.
    (
        /usr/bin/time --output "$scratch/usage" --format '%e %M' \
            "$foxen" "${@:3}" 2>"$scratch/said" | cksum >"$scratch/sum"
        sed -n 's/^wchar: //p' "/proc/$BASHPID/io" >"$scratch/written"
    )
    sum=$(<"$scratch/sum")
    [[ $sum == "$1" ]] || fail "wrong answer from foxen ${*:3}"
    read -r seconds kib <"$scratch/usage"
    mib=$(((kib + 1023) / 1024)) written=$(($(<"$scratch/written") - ${sum#* }))
    ((mib <= $2)) || grep -q 'takes foxen past' "$scratch/said" || fail "$3 took $mib MiB unannounced"
}

# The input is written out first, so that the system does not do that in the middle of a timing.
keep() {
    cat >"$input"
    sync "$input"
}

# far_row file|pipe PUZZLE SHAPE EXPONENT: a pipe's time is that of foxen gen, so it is left out.
far_row() {
    local workload=("$2" "$3" $((10 ** $4)))
    if [[ $1 == file ]]; then
        generate "${workload[@]}" | keep
        solve "$(checksum "${workload[@]}")" 64 "$2" <"$input"
        seconds+=" s"
    else
        solve "$(checksum "${workload[@]}")" 64 "$2" < <(generate "${workload[@]}")
        seconds=
    fi
    printf '%-38s %8s %4d MiB\n' "$2 $3, 10^$4 lines, from a $1" "$seconds" "$mib"
}

far() {
    far_row pipe fox random 9
    far_row file ball random 7
    far_row file ball random 8
    far_row file quest mixed 7
}

# cell CHECKSUM BUDGET_MIB PUZZLE [OPTION...]
cell() {
    local tenths
    solve "$@" <"$input"
    tenths=$((10 * written / $(stat --format %s "$input")))
    printf ' |%6s %4d %4d.%d' "$seconds" "$mib" $((tenths / 10)) $((tenths % 10))
    ((tenths <= 10 * most_writes)) || fail "$3 wrote over $most_writes times its input"
}

# long_words TIMES: words of 2,000 bytes, and many short commands that leave them as they were.
long_words() {
    awk -v times="$1" 'BEGIN {
        for (i = 0; i < 10000 * times; i++) {
            word = sprintf("%010d", i * 7919 % 1000003)
            for (j = 0; j < 200; j++) printf "%s", word
            printf "%s", (i < 10000 * times - 1 ? " " : "\n")
        }
        for (i = 0; i < 500000 * times; i++) print "Put w 1\nDelete -1"
        print "Stop"
    }'
}

growth() {
    local puzzle shape lines times
    printf '%-16s' ""
    printf ' |%-18s' " the size" " 3 times" " 10 times"
    printf '\n%-16s' ""
    printf ' |%s' "     s  MiB writes"{,,}
    while read -r puzzle shape; do
        [[ $shape != early && $shape != crlf ]] || continue
        # Two of these have 300 to 600 bytes for each line, and ids has checksums only for these sizes.
        [[ $shape =~ long|prefix|ids ]] && lines=100000 || lines=1000000
        printf '\n%-16s' "$puzzle $shape"
        for times in 1 3 10; do
            generate "$puzzle" "$shape" $((times * lines)) | keep
            cell "$(checksum "$puzzle" "$shape" $((times * lines)))" 64 "$puzzle"
        done
    done < <(shapes)
    printf '\n%-16s' "quest long words"
    for times in 1 3 10; do
        long_words "$times" | keep
        cell "$(head -n 1 "$input" | cksum)" 16 quest --memory 16M
    done
    echo
}

build
(($#)) || set -- far growth
for part; do
    [[ $part == far || $part == growth ]] || fail "usage: scale.sh [far] [growth]"
    "$part"
done
