#!/usr/bin/env bash
# Runs nightly.sh, which must lie beside this script, as a Slurm job array and a merge job.
#
#   slurm.sh submit RUN SHARDS PATH [FLAG...]   RUN is a new folder; FLAGs go to batch check
#   slurm.sh retry RUN TASKS                    runs some tasks again (as in 3 or 2,5), and the merge
#
# Each prints the IDs of the array and of the merge job, whose state is the verdict. The
# working folder must be on a shared file system. Give Slurm's options as SBATCH_ variables,
# CPUS as the cores for each task (default: 1), and PREVIOUS as a CSV to compare with.
set -euo pipefail
nightly=$(dirname -- "$0")/nightly.sh

queue() {
  local run=$1 tasks=$2 array merge
  rm -f -- "$run"/{results.csv,results.xml,comparison.md}
  array=$(sbatch --parsable --job-name=batch-check --array="$tasks" --cpus-per-task="${CPUS:-1}" \
    --output="$run/task-%a.log" "$nightly" shard "$run")
  # After any ending, not only a good one: it is the merge that reports a dead task.
  merge=$(sbatch --parsable --job-name=batch-merge --dependency="afterany:${array%%;*}" \
    --output="$run/merge.log" "$nightly" finish "$run" "${PREVIOUS:-}")
  echo "${array%%;*} ${merge%%;*}"
}

if [[ ${1:-} == submit && $# -ge 4 ]]; then
  bash "$nightly" start "${@:2}"
  queue "$2" "1-$3"
elif [[ ${1:-} == retry && $# -eq 3 && -f $2/settings ]]; then
  queue "$2" "$3"
else
  sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
