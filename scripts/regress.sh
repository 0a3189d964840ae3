#!/usr/bin/env bash
# Usage: scripts/regress.sh [REV] [OPTIONS OF foxen bench]
#
# Builds REV (HEAD by default) apart from the working tree, and exits 3 if the working tree is
# surely slower than it by more than FAIL_OVER percent: 10 by default, or 1 with --instructions.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

revision=HEAD
if (($# > 0)) && [[ $1 != -* && ! $1 =~ ^(fox|ball|quest)$ ]]; then
    revision=$1
    shift
fi
commit=$(git rev-parse --quiet --verify "$revision^{commit}") || {
    printf 'regress.sh: no such revision: %q\n' "$revision" >&2
    exit 2
}

builds=$release/../regress
if [[ ! -x $builds/$commit/foxen ]]; then
    echo "building ${commit:0:12}" >&2
    mkdir -p "$scratch/source" "$builds/$commit"
    # With today's dates, or cargo would take an older revision's files for built already.
    git archive "$commit" | tar -x -m -C "$scratch/source"
    (cd "$scratch/source" && CARGO_TARGET_DIR=$builds/target build)
    cp "$builds/target/release/foxen" "$builds/$commit/foxen"
fi
build

percent=10
[[ " $* " != *" --instructions "* ]] || percent=1
gate=(--against "foxen-at-${commit:0:12} {puzzle}" --fail-over "${FAIL_OVER:-$percent}")
# Both are fresh copies side by side, since where a program lies on disk shows in a short run.
cp "$builds/$commit/foxen" "$scratch/foxen-at-${commit:0:12}"
cp "$foxen" "$scratch/foxen"
PATH=$scratch:$PATH "$scratch/foxen" bench "${gate[@]}" "$@"
