#!/usr/bin/env bash
# Prints a Markdown table of Hits@1 and wall time, with each stage switched off in turn.
# usage: bench/ablation.sh DATA_SET_FOLDER...    docs/results.md describes the folders
set -euo pipefail

printf '| Without |'
for set in "$@"; do printf ' %s |' "$(basename "$set")"; done
printf '\n|---|'
printf '%.0s---|' "$@"
for without in '' structure time projection retrieval fusion dense evidence \
  evidence,projection,retrieval,fusion; do
  printf '\n| %s |' "${without:-(all stages)}"
  "$(dirname "$0")/accuracy.sh" ${without:+--without "$without"} "$@" |
    awk -F '\t' 'NR > 1 { printf " %s, %.1f s |", $2, $10 }'
done
echo
