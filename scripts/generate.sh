#!/usr/bin/env bash
# Writes every shape at 10^6 lines to data/generated/PUZZLE/SHAPE.in, 2 GB in all.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

build
shapes | while read -r puzzle shape; do
    input=data/generated/$puzzle/$shape.in
    mkdir -p "${input%/*}"
    generate "$puzzle" "$shape" 1000000 >"$input.part"
    mv "$input.part" "$input"
    echo "$input"
done
