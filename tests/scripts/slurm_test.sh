#!/usr/bin/env bash
# A real Slurm of one node, on loopback: slurm_test.sh WARPSCOPE
[[ $(id -u) == 0 ]] || { echo "skipped: slurmd needs root"; exit 77; }
source "$(dirname "$0")/remote_helpers.sh"

mkdir state spool
head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge" \
  --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" 2>munged.log &
export SLURM_CONF=$scratch/slurm.conf
cat >slurm.conf <<CONFIG
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=1
PartitionName=all Nodes=node Default=YES
CONFIG
echo 'CgroupPlugin=cgroup/v1' >cgroup.conf
eventually "munged did not start" test -S munge
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D -N node >slurmd.log 2>&1 &
is_idle() { [[ $(sinfo -h -o %t 2>/dev/null) == idle ]]; }
eventually "the node did not come up" is_idle

gives_local_counts srun || die "the counts differ"
survives_kills srun

# Behind another job, it says that it waits, and then works.
eventually "the job was not given back" is_idle
srun sleep 3 &
is_busy() { [[ $(squeue -h -o %T) == RUNNING ]]; }
eventually "the other job did not start" is_busy
gives_local_counts srun || die "the counts differ after a wait"
grep -q 'queued and waiting' client.log || die "the wait was not shown"
