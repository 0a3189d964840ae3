# shellcheck shell=bash
# What arm.sh and windows.sh share: the checks, for any target that has a runner.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

project=$PWD
export CARGO_TARGET_DIR=${release%/release}

# same EXPECTED_FILE: fails unless standard input is that file's content.
same() {
    cmp -s - "$1" || fail "an answer differs from $1"
}

# refused CODE WORDS ARGUMENTS...: foxen must exit with CODE, and say WORDS.
refused() {
    local code=0
    emulated_foxen "${@:3}" >/dev/null 2>"$scratch/said" || code=$?
    if [[ $code != "$1" ]] || ! grep -qF -- "$2" "$scratch/said"; then
        fail "foxen ${*:3}: exit $code, $(cat "$scratch/said")"
    fi
}

emulated_foxen() {
    "$runner" "$built/foxen$suffix" "$@"
}

# qemu keeps some memory for each thread that has ended, and these tests start tens of thousands.
# So each test gets a process of its own.
check_solver_tests() {
    local run_tests=(cargo test --quiet --locked "$@" --test solvers --)
    "${run_tests[@]}" --list | sed -n 's/: test$//p' >"$scratch/tests"
    [[ -s $scratch/tests ]] || fail "found no tests"

    xargs --max-args 1 --max-procs "$(nproc)" "${run_tests[@]}" --exact <"$scratch/tests" \
        >"$scratch/tested" || fail "a test failed: $(grep -v '^test result: ok' "$scratch/tested")"
    echo "$(grep -c '^test result: ok. 1 passed' "$scratch/tested") solver tests succeeded"
}

check_solving() {
    local puzzle shape input pack
    for puzzle in fox ball quest; do
        for input in "samples/$puzzle"/*.in; do
            emulated_foxen "$puzzle" <"$input" | same "${input%.in}.out"
        done
        for pack in gzip zstd xz bzip2; do
            "$pack" <"$input" | emulated_foxen "$puzzle" | same "${input%.in}.out"
        done
    done
    # These are large enough for a second thread, and at 32M for temporary files.
    for shape in "fox random" "ball random" "quest mixed"; do
        read -r puzzle shape <<<"$shape"
        emulated_foxen gen "$puzzle" --shape "$shape" >large.in
        emulated_foxen "$puzzle" large.in | verify_large "$puzzle" "$shape"
        emulated_foxen "$puzzle" -q --memory 32M large.in | verify_large "$puzzle" "$shape"
    done
    tar -czf samples.tgz samples
    refused 1 "archive (tar)" quest samples.tgz
}

verify_large() {
    (cd "$project" && verify "$1" "$2" 1000000)
}

check_batch() {
    local answer
    mkdir -p tree/01 tree/02
    cp samples/ball/*.in tree/01
    cp samples/ball/*.in tree/02
    gzip tree/02/*
    echo 1 >tree/cut.in
    refused 1 "cut.in:2: expected" ball --out-dir answers -j 2 tree
    for answer in answers/0[12]/*; do
        same "samples/ball/${answer##*/}" <"$answer"
    done
    rm tree/cut.in answers/02/ninjas.out
    emulated_foxen ball --out-dir answers -q --resume --json tree >report
    [[ $(grep -c '"solved"' report) == 1 ]] || fail "--resume did not do just what was left"
    emulated_foxen ball tree/01/two-friends.in -o answers/02/ninjas.out
    same samples/ball/two-friends.out <answers/02/ninjas.out
    [[ -z $(find answers -name '.foxen-*.tmp') ]] || fail "a draft was left behind"
}

# Through cargo, since the standard library may have to be built.
check_bundles() {
    local puzzle input
    mkdir -p bundles/src/bin
    printf '%s\n' '[package]' 'name = "bundles"' 'edition = "2021"' \
        '[profile.dev]' 'opt-level = 1' 'debug = "line-tables-only"' >bundles/Cargo.toml
    for puzzle in fox ball quest; do
        emulated_foxen bundle "$puzzle" >"bundles/src/bin/$puzzle.rs"
    done
    cargo build --quiet --manifest-path bundles/Cargo.toml "$@"
    for puzzle in fox ball quest; do
        for input in "samples/$puzzle"/*.in; do
            "$runner" "$built/$puzzle$suffix" <"$input" | same "${input%.in}.out"
        done
    done
}

# check_target TARGET RUNNER SUFFIX [CARGO_FLAG...]: ends in the scratch folder.
check_target() {
    local target=$1 variable=${1//-/_} pack
    runner=$2 suffix=$3 built=$CARGO_TARGET_DIR/$1/debug
    for pack in gzip zstd xz bzip2; do
        need "$pack" "from your system's packages"
    done
    export "CARGO_TARGET_${variable^^}_RUNNER=$runner"
    # This builds the command too.
    check_solver_tests --target "$target" "${@:4}"
    cp -r data/samples "$scratch"
    cd "$scratch" || exit
    check_solving
    check_batch
    check_bundles --target "$target" "${@:4}"
}
