#!/usr/bin/env bash
# Usage: sudo scripts/dmoj.sh
#
# Submits the three bundles to DMOJ's own judge, run locally, on every shape that a bundle takes
# at 10^6 lines, with limits of 4.5 s and 64 MiB. Fails unless every case is accepted.
#
# Meant for a throwaway Debian machine, with libseccomp-dev, python3-dev and python3-venv. It adds
# the user foxen-dmoj, as root is exempt from some of the sandbox's limits, and installs the judge
# in that user's home. "userdel --remove foxen-dmoj" undoes all of it.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

((EUID == 0)) || fail "needs root, to add the user that the judge runs as"
user="foxen-dmoj"
home=/home/$user

as_judge() {
    (cd "$home" && runuser -u "$user" -- \
        env -i HOME="$home" LANG=C.UTF-8 PATH="$home/rust/bin:/usr/bin:/bin" "$@")
}

install_judge() {
    id "$user" >/dev/null 2>&1 || useradd --create-home "$user"
    /usr/bin/python3 -m venv "$home/venv"
    "$home/venv/bin/pip" install --quiet dmoj==4.1.0
    # The compiler's sandbox sees toolchains only under /home.
    mkdir -p "$home/rust" "$home/.cargo" "$home/warm/src"
    cp -r "$(rustc --print sysroot)"/{bin,lib} "$home/rust"

    # The judge builds offline, and allows too little time to build its crates as well.
    echo 'fn main() {}' >"$home/warm/src/main.rs"
    cat >"$home/warm/Cargo.toml" <<'TOML'
[package]
name = "warm"
version = "1.0.0"
edition = "2021"

[dependencies]
dmoj = "0.1"
libc = "0.2"
rand = "0.8"
rand_xoshiro = "0.6"

[profile.release]
strip = "symbols"
TOML
    (cd "$home/warm" && cargo vendor --quiet --respect-source-config "$home/.cargo/vendor")
    cat >"$home/.cargo/config.toml" <<TOML
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "$home/.cargo/vendor"
TOML
    chown -R "$user" "$home"
    as_judge cargo build --quiet --release --manifest-path warm/Cargo.toml \
        --target-dir "$home/.cargo/dmoj-shared-target-0"

    cat >"$home/judge.yml" <<YAML
id: local
key: unused
problem_storage_globs: ["$home/problems/*"]
runtime: {cargo: "$home/rust/bin/cargo"}
YAML
}

# submit PUZZLE: prints a row for each of its shapes.
submit() {
    local problem=$home/problems/$1 names=() shape
    for shape in $(shapes | sed -n "s/^$1 //p"); do
        if fits_bundle "$shape"; then
            names+=("$shape")
        fi
    done
    mkdir -p "$problem"
    # ball's answer is 45 MB, past the default limit of 24 MiB.
    printf 'output_limit_length: 67108864\ntest_cases:\n' >"$problem/init.yml"
    for shape in "${names[@]}"; do
        generate "$1" "$shape" 1000000 >"$problem/$shape.in"
        "$foxen" "$1" "$problem/$shape.in" | tee "$problem/$shape.out" | verify "$1" "$shape" 1000000
        echo "- {in: $shape.in, out: $shape.out, points: 1}" >>"$problem/init.yml"
    done
    "$foxen" bundle "$1" >"$home/$1.rs"
    sync
    as_judge venv/bin/dmoj-cli -c judge.yml -e RUST --no-ansi -- \
        submit "$1" RUST "$1.rs" -tl 4.5 -ml 65536 >"$scratch/log" 2>&1 || :
    rm -r "$problem"

    # The judge exits 0 whatever its verdicts are.
    sed -En 's/ \| [0-9]+ switches.*/]/; s/^Test case *[0-9]* *//p' "$scratch/log" >"$scratch/verdicts"
    if [[ $(grep -c '^AC' "$scratch/verdicts") != "${#names[@]}" ]]; then
        cat "$scratch/log" >&2
        fail "$1 was not accepted on every case"
    fi
    printf '%s\n' "${names[@]/#/$1 }" | paste - "$scratch/verdicts" | expand -t 16
}

build
[[ -f $home/judge.yml ]] || install_judge
echo "DMOJ judge 4.1.0, $(as_judge rustc --version | cut -d ' ' -f 1,2), on $(machine)"
for puzzle in fox ball quest; do
    submit "$puzzle"
done
