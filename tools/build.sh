#!/usr/bin/env bash
# Installs what is missing and builds the release binary, build/hydrastore, and the library.
# usage: tools/build.sh [TARGET...]    further CMake targets; "all" is everything
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

# librocksdb-dev depends on all that its CMake config looks for: gflags and the compressors.
install_packages g++ cmake ninja-build ccache pkg-config \
  librocksdb-dev libflatbuffers-dev flatbuffers-compiler libeigen3-dev libhnswlib-dev \
  libcurl4-openssl-dev libgtest-dev libgmock-dev libicu-dev zlib1g-dev libcli11-dev \
  nlohmann-json3-dev libabsl-dev libxxhash-dev librapidcheck-dev libcsv-dev libserd-dev libzstd-dev \
  libmicrohttpd-dev python3

# CMake reads these for a new build folder only, so a folder set up by hand keeps its choices.
if command -v ninja >/dev/null; then export CMAKE_GENERATOR=Ninja; fi
if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi

cmake -S . -B build -DCMAKE_BUILD_TYPE=Release --log-level=WARNING
cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
  --target hydrastore_cli hydrastore_shared "$@"
