#!/usr/bin/env bash
# Usage: scripts/scale.sh [far] [growth] [list]
#
# Measures foxen beyond the judges' sizes, with each answer verified: far beyond them, how its work
# grows with each shape, and the memory of quest's list. It fails if foxen exceeds its memory or
# warns. Takes about fifteen minutes and 16 GB of room in TMPDIR. Needs Linux and GNU time.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need /usr/bin/time "GNU time"
input=$scratch/input
# Work that grows faster than the input soon exceeds this.
max_writes=8
# It plays quest on a tree in memory, and is fast enough to check a list of 10^8 words.
checking_revision=847faca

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
    ((mib <= $2)) || fail "foxen ${*:3} took $mib MiB"
    [[ ! -s $scratch/said ]] || fail "foxen ${*:3} said: $(<"$scratch/said")"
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
    ((tenths <= 10 * max_writes)) || fail "$3 wrote over $max_writes times its input"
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
    printf ' |%-18s' " base size" " 3 times" " 10 times"
    printf '\n%-16s' ""
    printf ' |%s' "     s  MiB writes"{,,}
    while read -r puzzle shape; do
        [[ $shape != early && $shape != crlf ]] || continue
        # These have 300 to 600 bytes for each line.
        [[ $shape =~ long|prefix ]] && lines=100000 || lines=1000000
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

# list_rows NAME WORDS BUDGET_MIB...: solves the input, whose list has that many words.
list_rows() {
    local sum budget tenths
    sum=$("$foxen_at_commit" quest --quiet <"$input" | cksum)
    for budget in "${@:3}"; do
        solve "$sum" "$budget" quest --memory "${budget}M" <"$input"
        tenths=$((10 * mib * 1024 * 1024 / $2))
        printf '%-28s %7dM %7s s %4d MiB %5d.%d\n' "$1" "$budget" "$seconds" "$mib" $((tenths / 10)) $((tenths % 10))
    done
}

list() {
    build_revision "$checking_revision"
    printf '%-28s %8s %9s %8s %s\n' "" --memory time peak "bytes for a word"
    generate quest mixed $((10 ** 7)) | keep
    list_rows "mixed, 10^7 lines" $((10 ** 7)) 64
    generate quest mixed $((10 ** 7)) | grep -vx Sort | keep
    list_rows "mixed, 10^7 lines, no Sort" $((10 ** 7)) 64 32
    generate quest mixed $((10 ** 8)) | keep
    list_rows "mixed, 10^8 lines" $((10 ** 8)) 640 400
}

build
(($#)) || set -- far growth list
for part; do
    [[ $part =~ ^(far|growth|list)$ ]] || fail "usage: scale.sh [far] [growth] [list]"
    "$part"
done
