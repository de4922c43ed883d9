#!/usr/bin/env bash
# A sharded nightly check, in steps that any scheduler can run. Run each from the same folder.
#
#   nightly.sh start RUN SHARDS PATH [FLAG...]      makes the fresh folder RUN; FLAGs go to batch check
#   nightly.sh shard RUN [I]                        checks shard I (default: Slurm's task number)
#   nightly.sh finish RUN [PREVIOUS.csv]            merges into RUN/results.csv and .xml, and compares
#   nightly.sh all RESULTS SHARDS PATH [FLAG...]    does all that here, in a new folder under RESULTS
#   nightly.sh fetch WORKFLOW FOLDER                gets the last results of a GitHub workflow
#
# BATCH names the program (default: batch). MAX_SLOWDOWN, in percent, lets time fail the job.
set -euo pipefail
batch=${BATCH:-batch}

# The folder must be new, so that last night's shard cannot stand in for a dead task.
start() {
  local run=$1 shards=$2 inputs=$3 flags=("${@:4}")
  [[ $shards =~ ^[1-9][0-9]*$ ]] || usage
  mkdir -p -- "$(dirname -- "$run")"
  mkdir -- "$run" "$run/shards"
  # The count is kept here because Slurm's own changes when one task is run again.
  declare -p shards inputs flags >"$run/settings"
}

shard() {
  local run=$1 index=${2:-${SLURM_ARRAY_TASK_ID:?give the shard number}} shards inputs flags
  # shellcheck source=/dev/null
  source "$run/settings"
  rm -f -- "$run/shards/$index.csv"
  exec "$batch" check --shard "$index/$shards" -o "$run/shards/$index.csv" ${flags[@]+"${flags[@]}"} -- "$inputs"
}

finish() {
  local run=$1 previous=${2:-} inputs flags selection=() status=0 i
  # shellcheck source=/dev/null
  source "$run/settings"
  for ((i = 0; i < ${#flags[@]}; i++)); do
    case ${flags[i]} in
    --exclude=* | --expected=*) selection+=("${flags[i]}") ;;
    --exclude | --expected) selection+=("${flags[i]}=${flags[i + 1]}") ;;
    esac
  done
  rm -f -- "$run"/{results.csv,results.xml,comparison.md}
  "$batch" merge --inputs "$inputs" ${selection[@]+"${selection[@]}"} -o "$run/results.csv" --junit "$run/results.xml" \
    -- "$run"/shards/*.csv || status=$?
  if [[ -f $run/results.csv && -f $previous ]]; then
    "$batch" compare --format markdown ${MAX_SLOWDOWN:+--max-slowdown "$MAX_SLOWDOWN"} -- "$previous" "$run/results.csv" |
      tee "$run/comparison.md" || status=$?
  elif [[ -f $run/results.csv ]]; then
    echo "There is no earlier run to compare with." | tee "$run/comparison.md"
  fi
  return "$status"
}

all() {
  local results=$1 run status=0 index
  run=$results/$(date +%Y-%m-%dT%H%M%S)-$$
  start "$run" "${@:2}"
  for ((index = 1; index <= $2; index++)); do
    (shard "$run" "$index") || status=$?
    ((status < 128)) || return "$status" # interrupted
  done
  bash "$0" finish "$run" "$results/latest.csv" || status=$?
  if [[ -f $run/results.csv ]]; then cp -- "$run/results.csv" "$results/latest.csv"; fi
  return "$status"
}

# Only a workflow with no results among its last runs counts as new: any other trouble fails.
fetch() {
  local workflow=$1 folder=$2 ids id artifacts
  ids=$(gh run list --workflow "$workflow" --branch "$GITHUB_REF_NAME" --status completed --limit 10 --json databaseId --jq '.[].databaseId')
  for id in $ids; do
    artifacts=$(gh api "repos/{owner}/{repo}/actions/runs/$id/artifacts" --jq '.artifacts[] | select(.expired | not) | .name')
    if grep -qx results <<<"$artifacts"; then
      gh run download "$id" --name results --dir "$folder"
      return
    fi
  done
}

usage() {
  sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

case ${1:-}/$# in
start/[1-3] | all/[1-3] | shard/1 | finish/1 | fetch/[12]) usage ;;
start/* | all/* | shard/* | finish/* | fetch/*) "$@" ;;
*) usage ;;
esac
