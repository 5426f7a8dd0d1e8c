#!/usr/bin/env bash
# A real sshd on loopback, with a login banner: ssh_test.sh WARPSCOPE
source "$(dirname "$0")/remote_helpers.sh"

port=$(free_port)
ssh-keygen -q -t ed25519 -N '' -f host_key
ssh-keygen -q -t ed25519 -N 'open sesame' -f locked_key
ssh-keygen -q -t ed25519 -N '' -f key
cat key.pub locked_key.pub >authorized
echo 'Authorised users only' >banner
cat >sshd_config <<CONFIG
ListenAddress 127.0.0.1:$port
HostKey $scratch/host_key
AuthorizedKeysFile $scratch/authorized
PidFile none
StrictModes no
UsePAM $([[ $(id -u) == 0 ]] && echo yes || echo no)
PasswordAuthentication no
KbdInteractiveAuthentication no
Banner $scratch/banner
ForceCommand echo 'Message of the day'; eval "exec \$SSH_ORIGINAL_COMMAND"
CONFIG
[[ $(id -u) != 0 ]] || mkdir -p /run/sshd
"$(command -v sshd)" -D -f sshd_config -E "$scratch/sshd.log" &
ssh="ssh -F none -p $port -o UserKnownHostsFile=$scratch/known -o StrictHostKeyChecking=no -o IdentitiesOnly=yes"
eventually "sshd did not start" grep -qs listening sshd.log

gives_local_counts "$ssh -i $scratch/key 127.0.0.1" || die "the counts differ"
survives_kills "$ssh -i $scratch/key 127.0.0.1"

# With a terminal, ssh asks there. Without one, the message says what to do.
locked="$ssh -i $scratch/locked_key 127.0.0.1"
python3 - "$app" render "${scene[@]}" -o typed.npy --remote "$locked" --remote-program "$program" <<'PYTHON'
import os, pty, sys
child, terminal = pty.fork()
if child == 0:
    os.execv(sys.argv[1], sys.argv[1:])
shown = b""
while b"passphrase" not in shown:
    shown += os.read(terminal, 1000)
os.write(terminal, b"open sesame\n")
sys.exit(os.waitpid(child, 0)[1] != 0)
PYTHON
cmp local.npy typed.npy || die "a prompt broke the link"
SSH_ASKPASS_REQUIRE=never setsid -w "$app" bench --remote "$locked" 2>client.log && die "it needed no key"
grep -q 'passphrase with ssh-add' client.log || die "the refused login was not explained"

is_refused() { # ADVICE SSH_COMMAND
  ! SSH_ASKPASS_REQUIRE=never setsid -w "$app" bench --remote "$2 127.0.0.1" 2>client.log &&
    grep -q "$1" client.log || die "the advice lacks '$1'"
}
ssh-keygen -q -t ed25519 -N '' -f stranger
install -m 644 key open_key
install -m 600 banner no_key
echo "[127.0.0.1]:$port $(<stranger.pub)" >outdated
is_refused 'accepted none of your keys' "$ssh -i $scratch/stranger"
is_refused 'check its path' "$ssh -i $scratch/misspelt"
is_refused 'make it private' "$ssh -i $scratch/open_key"
is_refused 'give it a private key' "$ssh -i $scratch/no_key"
is_refused 'check and accept' "ssh -F none -p $port -o UserKnownHostsFile=$scratch/empty"
is_refused 'host key has changed' "ssh -F none -p $port -o UserKnownHostsFile=$scratch/outdated"

"$app" bench --remote "$ssh -i $scratch/key 127.0.0.1" --remote-program /no/such 2>client.log && die "it needed no program"
grep -q -e '--remote-program' client.log || die "the missing program was not explained"
