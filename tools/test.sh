#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests.
# usage: tools/test.sh [--thorough] [CTEST_OPTION...]    for example -R Export
# --thorough goes on to more random cases, the slow ways to link, a minute of load on the server,
# the benchmark on a small set, and the sanitizers, each in a build of its own.
set -euo pipefail
cd "$(dirname "$0")/.."

thorough=false
if [[ ${1:-} == --thorough ]]; then
  thorough=true
  shift
fi
run() { ctest --output-on-failure --no-tests=error --parallel "$(nproc)" --test-dir "$@"; }

tools/build.sh all
run build "$@"
$thorough || exit 0

RC_PARAMS='seed=2 max_success=120 noshrink=1' run build -R '^Model\.'
RC_PARAMS='seed=2 max_success=10000' run build -R '^RandomFiles\.'

source tools/packages.sh
install_packages git dpkg-dev file
tests/outside/package.sh build deb fetch_content
python3 -B tests/outside/load.py build/hydrastore 60
build/bench/benchmark generate build/generated 10000
build/bench/benchmark multiply build/multiplied build/generated 2
for workload in formats interfaces agreement bank; do
  build/bench/benchmark $workload build/generated >/dev/null
done
build/bench/benchmark live build/generated build/multiplied >/dev/null

sanitize() {
  local flags="-O1 -g1 -w -fsanitize=$2 -fno-sanitize-recover=all $3"
  cmake -S . -B "build/$1" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache --log-level=WARNING \
    --compile-no-warning-as-error -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags"
  cmake --build "build/$1" --parallel "$(nproc)" --target "${@:4}"
}
sanitize asan address,undefined -D_GLIBCXX_ASSERTIONS \
  library_test concurrent_test faults_test formats_test cli_test c_test example_readme
run build/asan -LE outside  # A program without the sanitizer cannot load a library with it.
sanitize tsan thread '' concurrent_test
TSAN_OPTIONS="halt_on_error=1 suppressions=$PWD/tests/tsan.supp" run build/tsan -R '^Concurrent\.'
