#!/usr/bin/env bash
# Adds a store in the format of the present build, unless there is one.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$root"/examples/*.tsv "$scratch"
cd "$scratch"
PATH=$root/build:$PATH

printf 'id\tvector\nE1\t1 0.5 0\nE3\t0 1 0.5\n' >encyclopedia.vectors.tsv
printf 'id\tvector\nL31\t1 0.4 0\nL33\t0 1 0.6\n' >ledger.vectors.tsv
for graph in encyclopedia ledger; do
  hydrastore ingest store $graph $graph.tsv --names $graph.names.tsv --vectors $graph.vectors.tsv
done
hydrastore ingest store gone ledger.tsv --names ledger.names.tsv
hydrastore retract store gone --all
hydrastore link store ledger encyclopedia --pair L31 E1 --author registry
hydrastore link store ledger encyclopedia --pair L33 E1 --different --author registry
hydrastore link store ledger encyclopedia --no-counterpart L36 --author registry
hydrastore ingest store ledger ledger.later.tsv --no-align
tail -n +2 ledger.later.tsv >>ledger.tsv

hydrastore export store ledger encyclopedia --top 3 >export.tsv
hydrastore changes store >changes.tsv
rm store/db/OPTIONS-* # RocksDB writes these, and does not need them.
set -o noclobber
tar --owner=0 --group=0 -cz store export.tsv changes.tsv ledger.tsv \
  >"$root/tests/stores/format$(cut -d ' ' -f 2 store/FORMAT).tar.gz"
