#!/usr/bin/env bash
# Installs what is missing, builds, and aligns the two small graphs of examples/.
set -euo pipefail
cd "$(dirname "$0")/.."
tools/build.sh >&2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp examples/*.tsv "$scratch"
program=$PWD/build/hydrastore
cd "$scratch"

say() { printf '\n# %s\n' "$1"; }
run() {
  echo "\$ hydrastore $*"
  "$program" "$@"
}

say "Two invented sources on lighthouse keepers. They share no ID, and no link is given."
run ingest coast.store encyclopedia encyclopedia.tsv --names encyclopedia.names.tsv
run ingest coast.store ledger ledger.tsv --names ledger.names.tsv

say "Two keepers are called Thomas Varley. Only their years of service tell them apart."
run get coast.store ledger L31 L33

say "L34 is a code without a name, but kept Gull Rock from 1862 to 1896."
run get coast.store ledger L34

say "Bridget Oakes is not in the encyclopedia."
run get coast.store ledger L36

say "L35 served on the Petrel from 1884 to 1893. So did two people, so neither is accepted."
run get coast.store ledger L35 --top 2

say "A new page of the ledger has L35 at Gull Rock from 1896 to 1913, which settles it."
run ingest coast.store ledger ledger.later.tsv
run get coast.store ledger L35

say "All the links."
run export coast.store ledger encyclopedia
