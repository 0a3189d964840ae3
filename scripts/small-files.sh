#!/usr/bin/env bash
# Usage: scripts/small-files.sh [REV]
#
# Times a batch of 20,000 small files beside REV (HEAD by default): a first run, and a resume with
# nothing to do. The files lie in TMPDIR, which should be on the kind of disk that matters to you.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

readonly folders=20 files_each=1000 rounds=9
# fox does the least work for a line, so the cost of each file shows most.
readonly workload=(fox random 100)

# timed NAME COMMAND...: adds a line to NAME.times, with the wall, user and system seconds.
timed() {
    local TIMEFORMAT='%R %U %S'
    sync
    { time "${@:2}" 2>said; } 2>>"$1.times" || fail "a run failed: $(<said)"
}

# one_round WHO ROUND: the answers stay until the end, since deleting files slows down making more.
one_round() {
    local answers=answers-$1-$2
    timed "first-$1" "./$1" fox --out-dir "$answers" in
    [[ $(find "$answers" -name '*.out' -exec cat {} + | cksum) == "$expected" ]] ||
        fail "$1 gave wrong answers"

    timed "resume-$1" "./$1" fox --out-dir "$answers" --resume in
    grep -q "$((folders * files_each)) skipped" said || fail "$1 did not skip every file"
}

# median EXPRESSION FILE...: of an awk expression over the rounds, with the files side by side.
median() {
    paste "${@:2}" | awk "{ print $1 }" | sort -g | sed -n "$(((rounds + 1) / 2))p"
}

# row TITLE NAME
# shellcheck disable=SC2016
row() {
    local files=("$2-new.times" "$2-old.times")
    printf '%-22s %7.2f s %7.2f s %7.2f %10.2f\n' "$1" \
        "$(median '$1' "${files[@]}")" "$(median '$4' "${files[@]}")" \
        "$(median '$1 / $4' "${files[@]}")" "$(median '($2 + $3) / ($5 + $6)' "${files[@]}")"
}

build_revision "${1:-HEAD}"
build
build_examples
cp "$foxen" "$scratch/new"
cp "$foxen_at_commit" "$scratch/old"
cd "$scratch"

input=$(generate "${workload[@]}")
for ((folder = 0; folder < folders; folder++)); do
    mkdir -p "in/$folder"
    for ((file = 0; file < files_each; file++)); do
        echo "$input" >"in/$folder/$file.in"
    done
done
answer=$("$release/examples/plain" fox <<<"$input")
expected=$(for ((file = 0; file < folders * files_each; file++)); do echo "$answer"; done | cksum)

for ((round = 0; round < rounds; round++)); do
    order=(new old)
    ((round % 2 == 0)) || order=(old new)
    for who in "${order[@]}"; do
        one_round "$who" "$round"
    done
done

printf '%-22s %9s %9s %7s %10s\n' "" time "${commit:0:7}" ratio "CPU ratio"
row "first run" first
row "resume, nothing to do" resume
