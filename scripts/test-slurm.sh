#!/bin/sh
# Runs `sweep` and `explore` through a real one-node Slurm, and compares the results with local ones.
# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
# The cluster lives in a network namespace that has only loopback, since srun listens on every address.
# Usage: scripts/test-slurm.sh PATH_OF_NOCGEN
set -eu

nocgen=$(realpath "${1:?name the nocgen binary}")
for program in slurmctld slurmd srun salloc sbatch munged ip unshare; do
    command -v $program >/dev/null && continue
    echo "$program is missing: apt-get install slurmctld slurmd slurm-client munge iproute2" >&2
    exit 1
done
if [ "${2:-}" != inside ]; then
    exec unshare --net --uts "$0" "$nocgen" inside
fi

hostname localhost
ip link set lo up
# Slurm resolves names only on a machine with some address other than 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

work=$(mktemp -d)
daemons=""
stop() {
    status=$?
    [ $status = 0 ] || tail -n 20 "$work"/*.log >&2
    # shellcheck disable=SC2086 # one word for each daemon
    kill $daemons 2>/dev/null || true
    wait
    rm -rf "$work"
    exit $status
}
trap stop EXIT
trap 'exit 130' INT TERM
cd "$work"
chmod 755 .
mkdir state spool

export SLURM_CONF="$work/slurm.conf" NOCGEN_CACHE_DIR="$work/cache"
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
CONF

(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munged.pid" --seed-file="$work/munge.seed" >munged.log 2>&1 &
daemons=$!
await() {
    for _ in $(seq 60); do "$@" && return; sleep 1; done
    echo "gave up waiting for: $*" >&2
    exit 1
}
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons="$daemons $!"
slurmd -D >slurmd.log 2>&1 &
daemons="$daemons $!"
is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
await is_idle

printf '[topology]\nsize = [2]\n[link]\ndata_width = 8\n' >noc.toml
explore() { "$nocgen" explore --config noc.toml --vary router.vcs=1,2 --cycles 2000 "$@"; }
sweep() { "$nocgen" sweep --config noc.toml --set router.vcs=1,2 --cycles 2000 "$@"; }

# The scheduler cancels the first job that runs, so that one must be retried.
is_running() { squeue --noheader --states=running --format=%i | head -n 1 | grep . >victim; }
(await is_running && scancel "$(cat victim)") &
srun="srun --nodes=1 --ntasks=1 --exact --time=10"
explore --launcher "$srun" --out "by srun" 2>explore.log
cat explore.log
grep -q "retrying" explore.log
sweep --launcher "sbatch --wait --output=/dev/null --wrap {}" --out "by sbatch"

# Inside an allocation, each of two jobs starts its work only once it has seen the other running.
cat >meet <<'MEET'
#!/bin/sh
touch "met/$SLURM_STEP_ID"
for _ in $(seq 30); do [ "$(ls met | wc -l)" -ge 2 ] && exec "$@"; sleep 1; done
echo "no other step ran beside this one" >&2
exit 1
MEET
chmod +x meet
mkdir met
salloc --ntasks=2 "$nocgen" sweep --config noc.toml --set router.vcs=1,2 --cycles 2000 \
    --launcher "$srun ./meet" --retries 0 --out "by steps"

explore --out explored >/dev/null 2>&1
sweep --out swept >/dev/null 2>&1
cmp "by srun/explore.json" explored/explore.json
cmp "by sbatch/sweep.json" swept/sweep.json
cmp "by steps/sweep.json" swept/sweep.json
completed=$(scontrol show jobs | grep -c JobState=COMPLETED)
[ "$completed" = 7 ]
echo "PASS: $(slurmd -V) completed $completed jobs, and their results equal the local ones"
