#!/usr/bin/env bash
# Tries machines.sh against two real sshd servers on the loopback address, while first one of them
# and then the script itself is killed in mid-run. Then tries to make it keep a stale answer. Needs
# no root.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

PATH=$PATH:/usr/sbin
need sshd "Debian's openssh-server"
need parallel "Debian's parallel"
need rsync "Debian's rsync"
need python3 "Debian's python3"
need fish "Debian's fish"
need tcsh "Debian's tcsh"
# This builds the command as the tests do, so after them it has nothing to do.
cargo test --quiet --locked --no-run --test command
foxen=${release%/release}/debug/foxen
script=$PWD/scripts/machines.sh
cd "$scratch"

# family PID: that process and all below it.
family() {
    local child
    echo "$1"
    for child in $(pgrep -P "$1"); do family "$child"; done
}

# kill_family PID_FILE
kill_family() {
    [[ -s $1 ]] || return 0
    # Stopped first, so that it starts nothing while its children are listed.
    kill -STOP "$(<"$1")" 2>/dev/null || :
    family "$(<"$1")" | xargs kill -KILL 2>/dev/null || :
    rm "$1"
}

trap 'for name in {one,two,three}/pid script.pid; do kill_family "$name"; done; rm -rf "$scratch"' EXIT

# await FILE
await() {
    local deadline=$((SECONDS + 120))
    until [[ -s $1 ]]; do
        ((SECONDS < deadline)) || fail "$1 never came: $(cat ./*/log said 2>/dev/null)"
        sleep 0.05
    done
}

# start_machine NAME SHELL: a server whose login works in the folder NAME, with that shell. Its foxen
# counts its jobs in NAME/jobs, and runs NAME/meddle if there is one. While NAME/stall exists, all
# jobs but the first write half an answer and hang.
start_machine() {
    local home=$scratch/$1 shell port
    shell=$(command -v "$2")
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    mkdir -p "$home/bin"
    cat >"$home/bin/foxen" <<SH
#!/usr/bin/env bash
if [[ -e stall && -e jobs ]]; then echo half >"\${!#}"; echo yes >stalled; exec sleep 600; fi
echo >>jobs
[[ ! -e meddle ]] || sh meddle
exec "$foxen" "\$@"
SH
    chmod +x "$home/bin/foxen"
    cat >"$home/sshd_config" <<CONFIG
ListenAddress 127.0.0.1:$port
HostKey $scratch/host_key
AuthorizedKeysFile $scratch/key.pub
AuthenticationMethods publickey
PidFile $home/pid
StrictModes no
PermitUserRC no
SetEnv LC_ALL=C.UTF-8 HOME=$home PATH=$home/bin:/usr/local/bin:/usr/bin:/bin
ForceCommand cd $home && SHELL=$shell exec $shell -c "\$SSH_ORIGINAL_COMMAND"
CONFIG
    "$(command -v sshd)" -f "$home/sshd_config" -E "$home/log"
    await "$1/pid"
    printf '%s\n' "Host $1" "HostName 127.0.0.1" "Port $port" >>ssh_config
}

# every_answer_is_right WHEN
every_answer_is_right() {
    diff -r -x '.foxen-*log' expected "an swers" >&2 ||
        fail "$1: the answers are not those of a local batch"
}

# solves COUNT WHEN [FOXEN_OPTION...]: a run succeeds, with just that many jobs.
solves() {
    rm -f ./*/jobs
    "${solve[@]}" "${@:3}" >said 2>&1 || fail "$2: the run failed: $(<said)"
    (($(cat ./*/jobs 2>/dev/null | wc -l) == $1)) || fail "$2: it did not solve just $1"
}

# says TEXT
says() {
    grep -qF "$1" said || fail "it did not say \"$1\", but: $(<said)"
}

# Root's sshd confines its first process to this folder.
((EUID != 0)) || mkdir -p /run/sshd
ssh-keygen -q -t ed25519 -N '' -f key
ssh-keygen -q -t ed25519 -N '' -f host_key
echo "* $(<host_key.pub)" >known_hosts
printf '%s\n' "IdentityFile $scratch/key" "IdentityAgent none" "BatchMode yes" \
    "UserKnownHostsFile $scratch/known_hosts" >ssh_config
export PARALLEL_SSH="ssh -F $scratch/ssh_config" PARALLEL_HOME=$scratch/parallel
export PARALLEL=--dry-run
mkdir parallel
start_machine one fish
start_machine two tcsh
printf '%s\n' 1/one 1/two >machines
solve=(env LC_ALL=C.UTF-8 "$script" ball "in puts" "an swers" machines --memory 16M)

# shellcheck disable=SC2016
names=(a.in "two words.in" "it's \"so\".in" '$(false) {} *.in' $'line\nbreak.in' -o.IN
    sub/a.in "sub/deep er/b.in.txt" sub/c.in sub/é.in $'caf\xe9.in')
mkdir -p "in puts/sub/deep er"
for at in "${!names[@]}"; do
    "$foxen" gen ball --lines 2000 --seed "$at" >"in puts/${names[at]}"
done
gzip "in puts/sub/c.in"
echo "no input" | tee "in puts/notes.txt" >"in puts/._a.in"
"$foxen" ball -q --out-dir expected "in puts"

touch two/stall
"${solve[@]}" 2>said &
echo $! >script.pid
await two/stalled
kill_family two/pid
wait $! || fail "the other machine did not take over: $(<said)"
rm script.pid
every_answer_is_right "after a machine was killed"

rm -r "an swers" one/jobs
touch one/stall
"${solve[@]}" 2>said &
echo $! >script.pid
disown
await one/stalled
kill_family script.pid
rm -r one/stall "an swers"/.foxen-????????
[[ $(diff -rq expected "an swers" || :) != *" differ"* ]] ||
    fail "an answer was half written"
recorded=$(tail -n +2 "an swers/.foxen-machines-log" | wc -l)
solves $((${#names[@]} - recorded)) "after the script was killed"
every_answer_is_right "after the script was killed"
[[ ! -s said ]] || fail "a run with nothing to tell said: $(<said)"
solves 0 "with nothing to do" --threads 1

# An input gives way to one of its size and time, with rows left over, and an answer is emptied.
cp "in puts/a.in" older
printf '%s\n' 2 "A passes the ball to B" "B passes the ball to A" 1<>older
touch -r "in puts/a.in" older
cp -p older "in puts/a.in"
: >"an swers/sub/a.out"
"$foxen" ball -q --out-dir expected "in puts"
solves 2 "after an input and an answer were changed"
every_answer_is_right "after an input and an answer were changed"

rm "in puts/sub/é.in"
solves 0 "after an input was removed"
says "'a.in': foxen: stdin:4: warning: more rows"
says "its input is gone"
every_answer_is_right "after an input was removed"

# An input that is written to once it has been sent keeps its old answer.
echo 1/one >machines
echo "echo >>'$scratch/in puts/a.in'" >one/meddle
echo old >"an swers/a.out"
! "${solve[@]}" 2>said || fail "a changing input was answered"
says "'a.in': the file changed while it was being solved"
[[ $(<"an swers/a.out") == old ]] || fail "a changing input lost its old answer"
rm one/meddle

# A bad input is named and keeps its old answer, and this machine works without ssh.
echo 1 >"in puts/two words.in"
code=0
echo : >machines
PATH=${foxen%/*}:$PATH "${solve[@]}" 2>said || code=$?
((code == 1)) || fail "a bad input gave exit $code: $(<said)"
says "'two words.in': foxen: stdin:2: expected"
every_answer_is_right "after a bad input"

# Another reading is another question, and a log that cannot be written costs no answer.
start_machine three tcsh
echo 1/three >machines
mkdir words
printf '%s\n' "a b" "Delete -1" Stop >words/a.in
solve=("$script" quest words lists machines)
solves 1 "quest"
solves 1 "another reading" --rule no-negative-delete
[[ $(<lists/a.out) == "a b" ]] || fail "another reading kept the old answer"

# A link among the answers is followed, and one among the inputs must lead somewhere.
mv lists/a.out linked.out
chmod 600 linked.out
ln -s ../linked.out lists/a.out
solves 1 "with a link for an answer"
[[ $(<linked.out) == b && $(stat -c %a linked.out) == 600 ]] || fail "a link was not followed"
ln -s nothing words/b.in
! "${solve[@]}" 2>said || fail "a link that leads nowhere was passed over"
says "'b.in': cannot open"
rm words/b.in

rm lists/a.out lists/.foxen-machines-log
mkdir lists/.foxen-machines-log
solves 1 "with no log"
says "warning: cannot write"
[[ $(<lists/a.out) == b ]] || fail "a log that cannot be written cost an answer"
echo "several machines: works"
