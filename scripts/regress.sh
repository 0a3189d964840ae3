#!/usr/bin/env bash
# Usage: scripts/regress.sh [REV] [long-words | slow-pipe] [OPTIONS OF foxen bench]
#
# Builds REV (HEAD by default) apart from the working tree, and exits 3 if the working tree is
# surely slower than it by more than FAIL_OVER percent: 10 by default, or 1 with --instructions.
#
#   long-words   quest on words of 20 KB and of 500 KB
#   slow-pipe    the input comes a line at a time; 100,000 lines unless --lines is given

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# long_words BYTES LINES: quest's mixed shape, with each word repeated up to that length.
long_words() {
    generate quest mixed "$2" | awk -v bytes="$1" '{
        for (i = 1; i <= NF; i++) {
            word = $i
            is_word = NR == 1 || i > 1 && word !~ /^-?[0-9]+$/
            while (is_word && length(word) < bytes) word = word word
            printf "%s%s", substr(word, 1, bytes), (i < NF ? " " : "\n")
        }
    }'
}

revision=HEAD
if (($# > 0)) && [[ $1 != -* && ! $1 =~ ^(fox|ball|quest|long-words|slow-pipe)$ ]]; then
    revision=$1
    shift
fi
build_revision "$revision"
build

# Both are fresh copies side by side, since where a program lies on disk shows in a short run.
old=foxen-at-${commit:0:12}
cp "$foxen_at_commit" "$scratch/$old"
cp "$foxen" "$scratch/foxen"

case ${1-} in
long-words)
    long_words 20000 5000 >"$scratch/words-of-20-KB"
    long_words 500000 200 >"$scratch/words-of-500-KB"
    inputs=(--input "$scratch/words-of-20-KB" --input "$scratch/words-of-500-KB")
    set -- quest --against "$old quest" "${inputs[@]}" "${@:2}"
    ;;
slow-pipe)
    need python3 "Python 3.10 or later"
    shift
    [[ " $* " == *" --lines"* || " $* " == *" --input"* ]] || set -- "$@" --lines 100000
    # On its one core, foxen would otherwise start no thread.
    slowly=(python3 scripts/slow_pipe.py)
    set -- --against "${slowly[*]} $old {puzzle} --threads 2" "$@" -- "${slowly[@]}" foxen '{puzzle}' --threads 2
    ;;
*) set -- --against "$old {puzzle}" "$@" ;;
esac

percent=10
[[ " $* " != *" --instructions "* ]] || percent=1
PATH=$scratch:$PATH "$scratch/foxen" bench --fail-over "${FAIL_OVER:-$percent}" "$@"
