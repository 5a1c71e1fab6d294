#!/usr/bin/env bash
# Aligns each data set through the command line, and prints its scores, wall time and peak memory.
# usage: bench/accuracy.sh [--no-seeds] [--without STAGE,...] DATA_SET_FOLDER...
# docs/results.md describes the folders
set -euo pipefail
shopt -s nullglob
program=$(dirname "$0")/../build/hydrastore
source "$(dirname "$0")/../tools/packages.sh"
install_packages time jq

with_seeds=true
if [[ ${1:-} == --no-seeds ]]; then
  with_seeds=false
  shift
fi
stages=()
if [[ ${1:-} == --without ]]; then
  stages=("$1" "$2")
  shift 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

printf 'set\tHits@1\tHits@10\tMRR\tprecision\trecall\tF1\tunmatched_linked\tece\tseconds\tMB\n'
for set in "$@"; do
  options=(--store "$scratch/store" --top 10 -o "$scratch/ranked.tsv" "${stages[@]}")
  if $with_seeds; then options+=(--seeds "$set/seeds.tsv"); fi
  for side in source target; do
    cat "$set/$side".tsv* "$set/$side".batch* >"$scratch/$side"
    for names in "$set/$side".names.tsv*; do options+=("--$side-names" "$names"); done
  done
  command time --format '%e %M' --output "$scratch/cost" \
    "$program" match "$scratch/source" "$scratch/target" "${options[@]}"
  read -r seconds kilobytes <"$scratch/cost"
  gold=("$set/test.tsv")
  for unmatched in "$set"/unmatched.tsv*; do gold+=(--unmatched "$unmatched"); done
  scores=$("$program" eval "$scratch/store" source target "${gold[@]}" --json |
    jq -r '[.hits1, .hits10, .mrr, .precision, .recall, .f1, .unmatched_linked, .ece] | @tsv')
  printf '%s\t%s\t%s\t%d\n' "$(basename "$set")" "$scores" "$seconds" $((kilobytes / 1024))
  rm -rf "$scratch/store"
done
