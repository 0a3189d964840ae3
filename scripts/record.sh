#!/usr/bin/env bash
# Times foxen beside plain solutions and yardsticks, and saves the results in data/results for
# scripts/report.py. Takes about fifteen minutes, with nothing else running. Linux only.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need g++ "a C++17 compiler"
need gawk "GNU awk"
need python3 "Python 3.10 or later"
results=$PWD/data/results
mapfile -t workloads < <(shapes)

build
build_examples
g++ -std=c++17 -O2 -o "$scratch/plain-cpp" benches/baselines/plain.cpp
cp "$release/examples/plain" "$scratch/plain-rust"
cp "$foxen" benches/baselines/*.{py,awk} "$scratch"
# This also spares the timings a version manager's wrapper around Python.
python3 -m venv "$scratch/python"
"$scratch/python/bin/pip" install --quiet --disable-pip-version-check duckdb==2.0.1 polars==2.2.0
# With this set, Python would make a system call for each line.
unset PYTHONUNBUFFERED
# From here, so that the commands in the results name no path.
cd "$scratch"
PATH=$scratch:$scratch/python/bin:$PATH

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

record huge-ball ball --lines 10000000 --against 'plain-rust ball' \
    --against 'python3 ball_duckdb.py' --against 'python3 ball_polars.py' "${dd[@]}"

for io in file pipe; do
    beside=(--io "$io" "${dd[@]}" "${wc[@]}" "${sort[@]}")
    record "plain-fox-$io" fox "${plain[@]}" "${beside[@]}"
    record "plain-ball-$io" ball --lines 100000 "${plain[@]}" "${beside[@]}"
    # The plain solutions take quadratic time.
    record "plain-quest-$io" quest --lines 5000 "${plain[@]}" "${beside[@]}"
done

for workload in "${workloads[@]}"; do
    read -r puzzle shape <<<"$workload"
    case $workload in
    "fox early") ;;
    # A million moves take little longer than starting a process.
    fox*) record "fox-$shape" fox --shape "$shape" --lines 100000000 "${wc[@]}" ;;
    *) record "$puzzle-$shape" "$puzzle" --shape "$shape" "${sort[@]}" ;;
    esac
done
