#!/usr/bin/env bash
# Tries machines.sh against two real sshd servers on the loopback address, while first one of them
# and then the script itself is killed in mid-run. Needs no root.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

PATH=$PATH:/usr/sbin
need sshd "Debian's openssh-server"
need parallel "Debian's parallel"
need rsync "Debian's rsync"
need python3 "Debian's python3"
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

trap 'for name in one/pid two/pid script.pid; do kill_family "$name"; done; rm -rf "$scratch"' EXIT

# await FILE
await() {
    local deadline=$((SECONDS + 120))
    until [[ -s $1 ]]; do
        ((SECONDS < deadline)) || fail "$1 never came: $(cat ./*/log said 2>/dev/null)"
        sleep 0.05
    done
}

# start_machine NAME: a server whose login works in the folder NAME. Its foxen counts its jobs in
# NAME/jobs, and while NAME/stall exists, all but the first write half an answer and hang.
start_machine() {
    local home=$scratch/$1 port
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    mkdir -p "$home/bin"
    cat >"$home/bin/foxen" <<SH
#!/usr/bin/env bash
if [[ -e stall && -e jobs ]]; then echo half >"\${!#}"; echo yes >stalled; exec sleep 600; fi
echo >>jobs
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
SetEnv HOME=$home PATH=$home/bin:/usr/local/bin:/usr/bin:/bin
ForceCommand cd $home && eval "\$SSH_ORIGINAL_COMMAND"
CONFIG
    "$(command -v sshd)" -f "$home/sshd_config" -E "$home/log"
    await "$1/pid"
    printf '%s\n' "Host $1" "HostName 127.0.0.1" "Port $port" >>ssh_config
}

# every_answer_is_right WHEN
every_answer_is_right() {
    diff -r expected "an swers" >&2 || fail "$1: the answers are not those of a local batch"
}

# Root's sshd confines its first process to this folder.
((EUID != 0)) || mkdir -p /run/sshd
ssh-keygen -q -t ed25519 -N '' -f key
ssh-keygen -q -t ed25519 -N '' -f host_key
echo "* $(<host_key.pub)" >known_hosts
printf '%s\n' "IdentityFile $scratch/key" "IdentityAgent none" "BatchMode yes" \
    "UserKnownHostsFile $scratch/known_hosts" >ssh_config
export PARALLEL_SSH="ssh -F $scratch/ssh_config" PARALLEL_HOME=$scratch/parallel
mkdir parallel
start_machine one
start_machine two
printf '%s\n' 1/one 1/two >machines
solve=("$script" ball "in puts" "an swers" machines --memory 16M)

# shellcheck disable=SC2016
names=(a.in "two words.in" "it's \"so\".in" '$(false) {} *.in' $'line\nbreak.in' -o.IN
    sub/a.in "sub/deep er/b.in.txt" sub/c.in sub/é.in)
mkdir -p "in puts/sub/deep er"
for at in "${!names[@]}"; do
    "$foxen" gen ball --lines 2000 --seed "$at" >"in puts/${names[at]}"
done
gzip "in puts/sub/c.in"
echo "no input" | tee "in puts/notes.txt" >"in puts/._a.in"
find "in puts" -type f -exec touch -d yesterday {} +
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
rm -r one/stall one/jobs "an swers"/.foxen-*
[[ $(diff -rq expected "an swers" || :) != *" differ"* ]] ||
    fail "an answer was half written"
done_before=$(find "an swers" -type f -printf . | wc -c)
"${solve[@]}" 2>said || fail "the second run failed: $(<said)"
every_answer_is_right "after the script was killed"
(($(wc -l <one/jobs) == ${#names[@]} - done_before)) || fail "it did not do just what was left"

# A bad input is named and keeps its old answer, and this machine works without ssh.
echo 1 >"in puts/two words.in"
rm "an swers/a.out"
code=0
echo : >machines
PATH=${foxen%/*}:$PATH "${solve[@]}" 2>said || code=$?
if ((code != 1)) || ! grep -qF "'two words.in': foxen: stdin:2: expected" said; then
    fail "a bad input gave exit $code: $(<said)"
fi
every_answer_is_right "after a bad input"
echo "several machines: works"
