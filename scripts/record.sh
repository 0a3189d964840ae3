#!/usr/bin/env bash
# Times foxen beside plain solutions and yardsticks, and saves the results in data/results for
# scripts/report.py. Takes about twelve minutes, with nothing else running. Linux only.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need g++ "a C++17 compiler"
need gawk "GNU awk"
need python3 "Python 3.10 or later"
need taskset util-linux
results=$PWD/data/results

build
build_examples
build_bundles
g++ -std=c++17 -O2 -o "$scratch/plain-cpp" benches/baselines/plain.cpp
cp "$release/examples/plain" "$scratch/plain-rust"
cp "$foxen" "$release/examples/empty" benches/baselines/*.{py,awk} "$scratch"
# The interpreter itself, since a version manager's wrapper would be timed with it.
ln -s "$(python3 -c 'import sys; print(sys.executable)')" "$scratch/python3"
# With this set, Python would make a system call for each line.
unset PYTHONUNBUFFERED
# From here, so that the commands in the results name no path.
cd "$scratch"
PATH=$scratch:$PATH

# record NAME OPTIONS...
record() {
    echo "$1" >&2
    foxen bench --json "${@:2}" >result.json
    cp result.json "$results/$1.json"
}

plain=(
    --against 'plain-rust {puzzle}' --against 'plain-cpp {puzzle}'
    --against 'python3 plain.py {puzzle}' --against 'gawk -f {puzzle}.awk'
)
dd=(--yardstick 'dd bs=128k status=none')
wc=(--yardstick 'wc -l')
sort=(--yardstick 'sort --parallel=1')

for io in file pipe; do
    beside=(--io "$io" "${dd[@]}" "${wc[@]}" "${sort[@]}")
    record "fox-$io" fox "${plain[@]}" "${beside[@]}"
    record "ball-$io" ball "${plain[@]}" "${beside[@]}"
    record "quest-$io" quest "${beside[@]}"
    # The plain solutions take quadratic time.
    record "quest-short-$io" quest --lines 5000 "${plain[@]}" "${beside[@]}"
done

huge=100000000
record fox-huge fox --lines $huge --against 'plain-rust fox' "${wc[@]}"
record fox-copy fox --lines $huge --io file-to-file "${dd[@]}"
generate fox random $huge >random.in
sync random.in
record fox-crlf fox --lines $huge --shape crlf --yardstick 'foxen fox random.in'
record ball-random ball "${sort[@]}"
for shape in sorts repeats few front; do
    record "quest-$shape" quest --shape "$shape" "${sort[@]}"
done
record start --lines 5 --yardstick empty

# A bundle has one thread, so the command gets one core.
taskset --cpu-list --pid 0 $$ >/dev/null
record bundles --against 'bundle-{puzzle}'
