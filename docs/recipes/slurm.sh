#!/usr/bin/env bash
# Runs nightly.sh, which must lie beside this script, as a Slurm job array and a merge job.
#
#   slurm.sh submit RUN SHARDS PATH [ARG...]   RUN is a new folder; ARGs go to batch check
#   slurm.sh retry RUN TASKS                   runs some tasks again (as in 3 or 2,5), and the merge
#
# Each prints the IDs of the array and of the merge job, whose state is the verdict. The working
# folder must be shared. CPUS is the cores for each task (default: 1), and SBATCH_ variables give
# Slurm's other options. HISTORY, MACHINE, MAX_SLOWDOWN and PREVIOUS are as for nightly.sh,
# so the history is the folder "history" beside RUN unless HISTORY names another.
set -euo pipefail
nightly=$(dirname -- "$0")/nightly.sh
export CPUS=${CPUS:-1}

if [[ ${1:-} == submit && $# -ge 4 ]]; then
  bash "$nightly" start "${@:2}"
  run=$2 tasks=1-$3
elif [[ ${1:-} == retry && $# -eq 3 && -f $2/settings ]]; then
  run=$2 tasks=$3
else
  sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2 && exit 2
fi
queue() { sbatch --parsable "$@" | cut -d';' -f1 | tee -a "$run/jobs"; }
rm -f -- "$run"/{results.csv,results.xml,comparison.md,report.html}
array=$(queue --job-name=batch-check --array="$tasks" --cpus-per-task="$CPUS" --output="$run/task-%a.log" "$nightly" shard "$run")
# The merge waits for every job of the run so far, however it ends: it is the merge that reports a dead task.
merge=$(queue --job-name=batch-merge --dependency="afterany:$(paste -sd: "$run/jobs")" --output="$run/merge.log" "$nightly" finish "$run" "${PREVIOUS:-}")
echo "$array $merge"
