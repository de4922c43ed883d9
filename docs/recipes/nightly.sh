#!/usr/bin/env bash
# A sharded nightly check, in steps that any scheduler can run. Run each from the same folder.
#
#   nightly.sh start RUN SHARDS PATH [ARG...]      makes the fresh folder RUN; ARGs go to batch check
#   nightly.sh shard RUN [I]                       checks shard I (default: Slurm's task number)
#   nightly.sh finish RUN [PREVIOUS.csv]           merges into RUN/results.csv and .xml, and reports
#   nightly.sh all RESULTS SHARDS PATH [ARG...]    does all that here, in a new folder under RESULTS
#   nightly.sh fetch WORKFLOW FOLDER [ARTIFACT]    gets a GitHub workflow's last artifact (default: history)
#
# BATCH names the program. finish records the run in the folder HISTORY (default: history, beside RUN),
# and writes RUN/report.html. A new history there begins with PREVIOUS, or with the last night that
# had no history. MAX_SLOWDOWN lets time fail the job. MACHINE is the name under which the history
# compares times: set it if finish runs on another kind of machine than the shards. start keeps
# HISTORY, MAX_SLOWDOWN and MACHINE with the run. With NEW_HISTORY=true, fetch gets nothing in a
# workflow's first attempt.
set -euo pipefail
batch=${BATCH:-batch} history=${HISTORY:-} machine=${MACHINE:-} limit=${MAX_SLOWDOWN:+--max-slowdown=$MAX_SLOWDOWN}

start() {
  local run=$1 shards=$2 inputs=$3 flags=("${@:4}")
  [[ $shards =~ ^[1-9][0-9]*$ ]] || usage
  mkdir -p -- "$(dirname -- "$run")"
  mkdir -- "$run" "$run/shards" # it must be new, or last night's shard could stand in for a dead task
  declare -p shards inputs flags ${history:+history} ${machine:+machine} ${limit:+limit} >"$run/settings"
}

shard() {
  local run=$1 index=${2:-${SLURM_ARRAY_TASK_ID:?give the shard number}} cpus=${SLURM_CPUS_PER_TASK:-${CPUS:-}}
  # shellcheck source=/dev/null
  source "$run/settings"
  rm -f -- "$run/shards/$index.csv"
  exec "$batch" check --cpu-time --shard "$index/$shards" -o "$run/shards/$index.csv" ${cpus:+-j "$cpus"} ${flags[@]+"${flags[@]}"} -- "$inputs"
}

# Prints the results of the newest other night beside a run that recorded no history.
last_results() {
  local night last=
  for night in "$(dirname -- "$1")"/*/; do
    if [[ -f $night/settings && -f $night/results.csv && ! -e $night/report.html && ! $night -ef $1 ]]; then
      [[ $last -nt $night/results.csv ]] || last=${night}results.csv
    fi
  done
  echo "$last"
}

finish() {
  local run=$1 previous=${2:-} status=0
  # shellcheck source=/dev/null
  source "$run/settings"
  rm -f -- "$run"/{results.csv,results.xml,comparison.md,report.html}
  if [[ ! $history ]]; then
    history=$(dirname -- "$run")/history
    previous=${previous:-$(last_results "$run")}
    if [[ $previous && ! -e $history/batch-history.json ]]; then
      "$batch" history add ${machine:+"--machine=$machine"} -- "$history" "$previous" >/dev/null || (($? == 1)) || return 2
    fi
  fi
  "$batch" merge --inputs "$inputs" ${flags[@]+"${flags[@]/#/--check-arg=}"} -o "$run/results.csv" --junit "$run/results.xml" \
    --history "$history" ${machine:+"--machine=$machine"} ${limit:+"$limit"} -- "$run"/shards/*.csv || status=$?
  "$batch" history show --format markdown --html "$run/report.html" -- "$history" >"$run/comparison.md" || ((status)) || status=1
  ((status == 0)) || printf '\n**The job failed.**\n' >>"$run/comparison.md"
  return "$status"
}

all() {
  local run index status=0 previous=$1/latest.csv
  run=$1/$(date +%Y-%m-%dT%H%M%S)-$$
  start "$run" "${@:2}"
  for ((index = 1; index <= $2; index++)); do
    (shard "$run" "$index") || status=$?
    ((status < 128)) || return "$status" # interrupted
  done
  [[ -e $previous ]] || previous=
  bash "$0" finish "$run" "$previous" || status=$?
  [[ ! -f $run/results.csv ]] || cp -- "$run/results.csv" "$1/latest.csv"
  return "$status"
}

# GitHub's filtered lists of runs are incomplete at times, so this filters the whole list itself.
fetch() {
  local name=${3:-history} ids id artifacts
  local own='.head_branch == env.GITHUB_REF_NAME and .head_repository.id == .repository.id' # and not a fork's
  # Running the workflow again must not forget what the first attempt, or a later night, has found.
  if [[ ${NEW_HISTORY:-} != true || ${GITHUB_RUN_ATTEMPT:-1} != 1 ]]; then
    ids=$(gh api --paginate "repos/{owner}/{repo}/actions/workflows/$1/runs?per_page=100" --jq ".workflow_runs[] | select($own) | .id")
    for id in $ids; do
      artifacts=$(gh api --paginate "repos/{owner}/{repo}/actions/runs/$id/artifacts" --jq '.artifacts[] | select(.expired | not) | .name')
      if grep -qxF "$name" <<<"$artifacts"; then exec gh run download "$id" --name "$name" --dir "$2"; fi
    done
    if [[ ${GITHUB_RUN_NUMBER:-} != 1 && ${NEW_HISTORY:-} != true ]]; then
      echo "No run of $1 on $GITHUB_REF_NAME has the artifact $name. Try again, or start the workflow by hand with new_history." >&2
      return 1
    fi
  fi
  mkdir -p -- "$2" && touch -- "$2/.gitkeep" # so that even a first night that fails leaves an artifact
}

usage() { sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2 && exit 2; }

case ${1:-}/$# in
start/[1-3] | all/[1-3] | shard/1 | finish/1 | fetch/[12]) usage ;;
start/* | all/* | shard/* | finish/* | fetch/*) "$@" ;;
*) usage ;;
esac
