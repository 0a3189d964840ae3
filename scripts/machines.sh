#!/usr/bin/env bash
# Solves a folder on several machines with GNU parallel, as foxen's --out-dir with --resume would.
# MACHINES is a file of ssh logins, one on each line, in which ":" is this machine. Each of them
# needs foxen, rsync and Perl. This file needs no other of the project, so it may be copied.

set -euo pipefail

say() {
    printf '%s\n' "${0##*/}: $*" >&2
}

if (($# < 4)) || [[ ! $1 =~ ^(fox|ball|quest)$ || ! -d $2 || ! -s $4 ]]; then
    say "usage: ${0##*/} fox|ball|quest FOLDER OUT_DIR MACHINES [FOXEN_OPTION...]"
    exit 2
fi
for tool in parallel rsync; do
    command -v "$tool" >/dev/null || { say "needs $tool" && exit 4; }
done
solver=$(printf '%q ' foxen "$1" "${@:5}")
folder=$(realpath -- "$2")
out_dir=$(realpath -m -- "$3")
machines=$(realpath -- "$4")

# Inputs travel as links with numbers for names, so that no user's name meets a remote shell.
# Answers arrive here too, and since it is in the output folder, a rename puts them in place.
mkdir -p "$out_dir"
stage=$(mktemp -d "$out_dir/.foxen-XXXXXXXX")
trap 'rm -rf "$stage"' EXIT
cd "$stage"
run=${stage##*/.}
touch started

compressed='\.(gz|gzip|zst|zstd|xz|bz2|bzip2)'
status=0
find -L "$folder" -regextype posix-extended -type f ! -name '._*' \
    -iregex ".*[^/]\.in(\.txt)?($compressed)?" -printf '%P\0' >found || status=4
if [[ ! -s found ]]; then
    say "$2: no file in this folder or below it is named *.in, compressed or not"
    exit 2
fi

inputs=() outputs=()
declare -A input_of
while IFS= read -rd '' input; do
    name=$input
    [[ ! ${name,,} =~ $compressed$ ]] || name=${name%.*}
    output=$out_dir/${name%.*}.out
    if [[ ${input_of[$output]-} ]]; then
        say "${input_of[$output]@Q} and ${input@Q} would both be written to ${output@Q}"
        exit 2
    fi
    input_of[$output]=$input
    [[ ! $output -nt $folder/$input ]] || continue
    ln -s "$folder/$input" "$run-${#inputs[@]}"
    inputs+=("$input") outputs+=("$output")
done <found
((${#inputs[@]})) || exit "$status"

# A job succeeds whenever foxen ran to its end, so parallel retries only those whose machine failed.
job="test -f $run-{} && { $solver -o $run-{}.out <$run-{} 2>&1; code=\$?; }"
job+=" && echo exit \$code && test \$code -le 4"
solved=0
while IFS=$'\t' read -r number line; do
    [[ $number =~ ^[0-9]+$ ]] || continue
    if [[ $line == "exit 0" && -f $run-$number.out ]]; then
        # An input that has changed since the start must look newer than its answer.
        touch -r started "$run-$number.out"
        mkdir -p "${outputs[number]%/*}"
        mv -fT "$run-$number.out" "${outputs[number]}"
        solved=$((solved + 1))
    elif [[ $line =~ ^exit\ ([0-9]+)$ ]]; then
        status=$((BASH_REMATCH[1] > status ? BASH_REMATCH[1] : status))
    else
        say "${inputs[number]@Q}: $line"
    fi
done < <(
    printf '%s\n' "${!inputs[@]}" |
        parallel --sshloginfile "$machines" --retries 3 --tag --rsync-opts -LRz \
            --transferfile "$run-{}" --return "$run-{}.out" --cleanup \
            "$job"
)

if ((solved < ${#inputs[@]})); then
    say "$solved of ${#inputs[@]} solved; run it again for the rest"
    status=$((status == 0 || status > 4 ? 4 : status))
fi
exit "$status"
