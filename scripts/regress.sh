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
build_revision "$revision"
build

percent=10
[[ " $* " != *" --instructions "* ]] || percent=1
gate=(--against "foxen-at-${commit:0:12} {puzzle}" --fail-over "${FAIL_OVER:-$percent}")
# Both are fresh copies side by side, since where a program lies on disk shows in a short run.
cp "$foxen_at_commit" "$scratch/foxen-at-${commit:0:12}"
cp "$foxen" "$scratch/foxen"
PATH=$scratch:$PATH "$scratch/foxen" bench "${gate[@]}" "$@"
