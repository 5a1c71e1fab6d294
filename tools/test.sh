#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests.
# usage: tools/test.sh [CTEST_OPTION...]    for example -R Export
set -euo pipefail
cd "$(dirname "$0")/.."

tools/build.sh all
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
