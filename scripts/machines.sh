#!/usr/bin/env bash
# Solves a folder on several machines with GNU parallel, as foxen's --out-dir with --resume would.
# MACHINES is a file of ssh logins, one on each line, in which ":" is this machine. Each of them
# needs foxen, rsync and Perl. This file needs no other of the project, so it may be copied.
#
# OUT_DIR/.foxen-machines-log records what each answer was made from. After its first line, each
# has these fields, with tabs between them: the answer's name, the input folder, the state (see
# state_of), and any warnings. Names are quoted as for a shell, and are never unquoted.

set -euo pipefail
# Names are bytes. In another locale, find would pass over one that is not valid text.
export LC_ALL=C

readonly log_header="foxen-machines-log 1"
readonly compressed='\.(gz|gzip|zst|zstd|xz|bz2|bzip2)'
# For find: a file's device, inode and size, and when its contents and its status last changed.
readonly stamp_format='%D:%i:%s:%T@:%C@'

# These are keyed by an answer's quoted name, which starts at the output folder.
declare -A answer_stamps=() recorded_folders=() recorded_states=() recorded_warnings=() has_input=()
# This is keyed by where an answer's name leads.
declare -A input_at=()
# These are indexed by a job's number.
declare -a inputs=() input_stamps=() answers=() outputs=() warnings=()
declare -i status=0 solved=0
newest_answer_stamp=

say() {
    printf '%s\n' "${0##*/}: $*" >&2
}

# quit STATUS MESSAGE
quit() {
    say "$2"
    exit "$1"
}

# raise_status STATUS
raise_status() {
    status=$(($1 > status ? $1 : status))
}

# question_of PUZZLE [FOXEN_OPTION...]: those of the words that can change what foxen says.
question_of() {
    while (($#)); do
        case $1 in
        --memory | --threads) shift ;;
        --memory=* | --threads=*) ;;
        *) printf '%s ' "$1" ;;
        esac
        shift || :
    done
}

# stamp_of PATH: prints nothing if no file is there.
stamp_of() {
    find -L "$1" -maxdepth 0 -type f -printf "$stamp_format" 2>/dev/null || :
}

# state_of INPUT_STAMP ANSWER_STAMP: leaves in state all that must hold for an answer to be kept.
state_of() {
    state="$question$1 $2"
}

# settle STAMP...: where only whole seconds are kept, waits until a write would change these stamps.
settle() {
    [[ ! "$* " =~ \.0+\  ]] || sleep 2.1
}

read_answer_stamps() {
    local name stamp
    while IFS= read -rd '' name && IFS= read -rd '' stamp; do
        answer_stamps[${name@Q}]=$stamp
    done < <(find -L "$out_dir" -type f -name '*.out' -printf "%P\0$stamp_format\0" 2>/dev/null)
}

# A line that is cut is not read, and one that is damaged matches no state.
read_log() {
    local header key from state said
    [[ -f $log && -r $log ]] || return 0
    {
        read -r header && [[ $header == "$log_header" ]] || return 0
        while IFS=$'\t' read -r key from state said; do
            [[ $key && ${answer_stamps[$key]-} ]] || continue
            recorded_folders[$key]=$from
            recorded_states[$key]=$state
            recorded_warnings[$key]=$said
        done
    } <"$log"
}

# print_record KEY
print_record() {
    printf '%s\t%s\t%s\t%s\n' \
        "$1" "${recorded_folders[$1]}" "${recorded_states[$1]}" "${recorded_warnings[$1]}"
}

# Keeps one line for each answer that still exists, so that the log stays small.
rewrite_log() {
    local key
    echo "$log_header" >new-log || return
    for key in "${!recorded_states[@]}"; do
        print_record "$key"
    done >>new-log || return
    mv -fT new-log "$log"
}

give_up_log() {
    say "warning: cannot write ${log@Q}; the next run may solve these files again"
    log=/dev/null
}

# plan INPUT STAMP: makes a job for the input, unless the log shows that its answer is up to date.
plan() {
    local input=$1 stamp=$2 name=$1 answer key output state said
    [[ ! ${name,,} =~ $compressed$ ]] || name=${name%.*}
    answer=${name%.*}.out
    key=${answer@Q}
    output=$out_dir/$answer
    [[ ! $link_among_answers ]] || output=$(realpath -m -- "$output")

    if [[ ${input_at[$output]-} ]]; then
        quit 2 "${input_at[$output]@Q} and ${input@Q} would both be written to ${output@Q}"
    fi
    input_at[$output]=$input
    has_input[$key]=yes

    if [[ ! -e $folder/$input ]]; then
        say "${input@Q}: cannot open: it is a link that leads nowhere"
        raise_status 4
        return
    fi

    state_of "$stamp" "${answer_stamps[$key]-}"
    if [[ ${recorded_states[$key]-} == "$state" ]]; then
        while IFS= read -rd $'\t' said; do
            [[ ! $said ]] || say "${input@Q}: ${said//[[:cntrl:]]/?}"
        done <<<"${recorded_warnings[$key]}"$'\t'
        return
    fi

    # Inputs travel as links with numbers for names, so that no user's name meets a remote shell.
    ln -s "$folder/$input" "$run-${#inputs[@]}"
    inputs+=("$input")
    input_stamps+=("$stamp")
    answers+=("$answer")
    outputs+=("$output")
}

plan_all() {
    local input stamp key link_among_answers
    link_among_answers=$(find "$out_dir" -type l -print -quit 2>/dev/null || :)
    find -L "$folder" -regextype posix-extended -type f,l ! -name '._*' \
        -iregex ".*[^/]\.in(\.txt)?($compressed)?" -printf "%P\0$stamp_format\0" >found || status=4
    [[ -s found ]] ||
        quit 2 "${folder@Q}: no file in this folder or below it is named *.in, compressed or not"

    while IFS= read -rd '' input && IFS= read -rd '' stamp; do
        plan "$input" "$stamp"
    done <found

    for key in "${!recorded_folders[@]}"; do
        if [[ ${recorded_folders[$key]} == "${folder@Q}" && ! ${has_input[$key]-} ]]; then
            say "$key: its input is gone"
        fi
    done
}

# Prints each line that a job says, after the job's number and a tab. The last is "exit STATUS".
run_jobs() {
    # A job succeeds whenever foxen ran to its end, so parallel retries only those whose machine
    # failed. It names sh, since a login's own shell may be fish or tcsh.
    local job="test -f $run-{} && { $solver -o $run-{}.out <$run-{} 2>&1; code=\$?; }"
    job+=" && echo exit \$code && test \$code -le 4"

    printf '%s\n' "${!inputs[@]}" |
        parallel --plain --sshloginfile "$machines" --retries 3 --tag --rsync-opts -rLRz \
            --transferfile "$run-{}" --return "$run-{}.out" --cleanup "sh -c '$job'"
}

# place NUMBER: puts that job's answer in place, and records it once it is on the disk.
place() {
    local number=$1 input=${inputs[$1]} key=${answers[$1]@Q} output=${outputs[$1]}
    local arrived=$run-$1.out arrived_stamp state
    if [[ $(stamp_of "$folder/$input") != "${input_stamps[number]}" ]]; then
        say "${input@Q}: the file changed while it was being solved"
        raise_status 4
        return
    fi

    [[ ! -e $output ]] || chmod --reference="$output" "$arrived"
    arrived_stamp=$(stamp_of "$arrived")
    if ! { sync "$arrived" && mkdir -p "${output%/*}" && mv -fT "$arrived" "$output"; }; then
        raise_status 4
        return
    fi
    solved+=1

    # Only its last field moves with a rename. If more has, another run has replaced the answer.
    newest_answer_stamp=$(stamp_of "$output")
    [[ ${newest_answer_stamp%:*} == "${arrived_stamp%:*}" ]] || return 0

    state_of "${input_stamps[number]}" "$newest_answer_stamp"
    recorded_folders[$key]=${folder@Q}
    recorded_states[$key]=$state
    recorded_warnings[$key]=${warnings[number]-}
    print_record "$key" >>"$log" || give_up_log
}

solve_all() {
    local number line
    while IFS=$'\t' read -r number line; do
        [[ $number =~ ^[0-9]+$ ]] || continue
        if [[ $line == "exit 0" && -f $run-$number.out ]]; then
            place "$number"
        elif [[ $line =~ ^exit\ ([0-9]+)$ ]]; then
            raise_status "${BASH_REMATCH[1]}"
        else
            say "${inputs[number]@Q}: $line"
            [[ $line != foxen:*": warning: "* ]] || warnings[number]+=$line$'\t'
        fi
    done < <(run_jobs)
}

if (($# < 4)) || [[ ! $1 =~ ^(fox|ball|quest)$ || ! -d $2 || ! -s $4 ]]; then
    quit 2 "usage: ${0##*/} fox|ball|quest FOLDER OUT_DIR MACHINES [FOXEN_OPTION...]"
fi
for option in "${@:5}"; do
    # Shells quote in different ways, and no option of foxen's that is of use here needs quoting.
    [[ $option =~ ^[[:alnum:],.=_-]+$ ]] || quit 2 "${option@Q} cannot be passed on to foxen"
done
for tool in parallel rsync; do
    command -v "$tool" >/dev/null || quit 4 "needs $tool"
done

solver="foxen $1 ${*:5}"
question=$(question_of "$1" "${@:5}")
folder=$(realpath -- "$2")
out_dir=$(realpath -m -- "$3")
machines=$(realpath -- "$4")
log=$out_dir/.foxen-machines-log

# Answers arrive here, and since it is in the output folder, a rename puts them in place.
mkdir -p "$out_dir"
stage=$(mktemp -d "$out_dir/.foxen-XXXXXXXX")
trap 'rm -rf "$stage"' EXIT
cd "$stage"
run=${stage##*/.}

read_answer_stamps
read_log
plan_all
rewrite_log || give_up_log
((${#inputs[@]})) || exit "$status"

settle "${input_stamps[@]}"
solve_all
settle "$newest_answer_stamp"

if ((solved < ${#inputs[@]})); then
    say "$solved of ${#inputs[@]} solved; run it again for the rest"
    status=$((status == 0 || status > 4 ? 4 : status))
fi
exit "$status"
