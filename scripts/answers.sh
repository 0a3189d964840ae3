#!/usr/bin/env bash
# Works out the checksums in data/answers.txt again, with solvers that share no code with foxen's.
# To add a workload, add "PUZZLE SHAPE LINES" there first. It takes half an hour and 16 GB.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

build
build_examples
grep '^#' "$answers" >"$scratch/answers"
grep -v '^#' "$answers" | while read -r puzzle shape lines _; do
    # The plain quest takes quadratic time, and its bundle does not.
    solver=(plain "$puzzle")
    [[ $puzzle != quest ]] || solver=(quest)
    # The plain fox reads only tidy lines, and untidy is the game of random.
    sum=$({ generate "$puzzle" "${shape/untidy/random}" "$lines" || :; } | "$release/examples/${solver[0]}" "${solver[@]:1}" | cksum)
    echo "$puzzle $shape $lines $sum" | tee -a "$scratch/answers"
done
cp "$scratch/answers" "$answers"
