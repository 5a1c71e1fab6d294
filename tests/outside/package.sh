#!/usr/bin/env bash
# Builds examples/kb-service as an outside project would, and aligns the example with it.
# usage: package.sh BUILD_FOLDER ROUTE...    each route is one of the last functions here
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# The prefix is moved afterwards, so that no path in it can be absolute.
install_prefix() {
  cmake --install "$build" --prefix "$PWD/elsewhere" >/dev/null
  mv elsewhere prefix
}

build_with_cmake() {
  cmake -S "$@" -B out -G Ninja --log-level=WARNING
  cmake --build out --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" | tail -n 20
  ninja -C out -t deps >out/headers
}

# Neither its headers, nor its commands, nor the libraries that it loads may be the checkout's.
check_program() {
  ldd "$1" >out/libraries
  grep -q "libhydrastore.* => $PWD/" out/libraries || fail "it loads another library"
  if grep -rIlF -e "$checkout/" -e "$build/" .; then fail "those files lead to the checkout"; fi

  local files=(encyclopedia encyclopedia.tsv encyclopedia encyclopedia.names.tsv
    ledger ledger.tsv ledger ledger.names.tsv)
  "$1" coast.store "${files[@]}" </dev/null >first
  grep -q 'wrote ledger.tsv through line 8' first || fail "it wrote nothing: $(cat first)"
  grep -q ' linked L33 E3' first || fail "the feed lacks a link: $(cat first)"

  printf 'ledger L31\nencyclopedia E3\nledger L36\n' | "$1" coast.store "${files[@]}" >second
  for answer in 'L31 is E1 ' 'E3 is L33 ' 'L36 has no match'; do
    grep -q "^$answer" second || fail "no \"$answer\" in: $(cat second)"
  done
  if grep wrote second; then fail "it wrote those rows again"; fi
}

exports() {
  install_prefix
  local library
  library=$(find prefix -name libhydrastore.so)
  nm --dynamic --defined-only --demangle "$library" | cut -d ' ' -f 3- >symbols
  local api='hydrastore_[a-z_]+$|hydrastore::((Database|Write|TimePoint)::[^:(]+(:cxx11.)?'
  api+='|(CheckId|ToJson|NameOf|Timestamp|Hex)(.abi:cxx11.)?)\('
  if grep -Ev "^($api)" symbols; then fail "those are exported, but are not the API"; fi
  for name in $(tr '\n' ' ' <prefix/include/hydrastore/c.h |
    grep -oP 'HYDRASTORE_API [^(]*?\K\w+(?=\()'); do
    grep -qx "$name" symbols || fail "$name is not exported"
  done
  nm --dynamic --undefined-only "$library" >imports
  if grep -E ' (_?exit|puts|printf|perror|stdout|stderr|_ZSt4c(out|err|log))(@|$)' imports; then
    fail "the library can print or exit by those"
  fi
  prefix/bin/hydrastore --version
}

find_package() {
  install_prefix
  build_with_cmake kb-service -DCMAKE_PREFIX_PATH="$PWD/prefix"
  check_program out/kb-service
}

pkg_config() {
  install_prefix
  export PKG_CONFIG_PATH
  PKG_CONFIG_PATH=$(find "$PWD/prefix" -name pkgconfig)
  mkdir out
  # shellcheck disable=SC2046
  c++ -std=c++20 -MD kb-service/main.cc -o out/kb-service $(pkg-config --cflags --libs hydrastore) \
    -Wl,-rpath,"$(pkg-config --variable=libdir hydrastore)"
  check_program out/kb-service
}

deb() {
  cpack --config "$build/CPackConfig.cmake" -B "$scratch/packed"
  local package=("$scratch"/packed/hydrastore_*.deb)
  dpkg-deb --field "${package[0]}" Depends | tee depends
  grep -q librocksdb depends || fail "the package does not depend on RocksDB"
  apt-get --simulate install "${package[0]}" >/dev/null
  dpkg-deb --extract "${package[0]}" root
  root/usr/bin/hydrastore --version
  build_with_cmake kb-service -DCMAKE_PREFIX_PATH="$PWD/root/usr"
  check_program out/kb-service
}

# Of the last commit.
fetch_content() {
  git clone --quiet --bare "$checkout" "$scratch/hydrastore.git"
  mkdir host
  cat >host/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(hydrastore
  GIT_REPOSITORY file://$scratch/hydrastore.git GIT_TAG $(git -C "$checkout" rev-parse HEAD))
FetchContent_MakeAvailable(hydrastore)
add_subdirectory(../kb-service kb-service)
END
  build_with_cmake host -DCMAKE_BUILD_TYPE=Release -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON --no-warn-unused-cli
  if grep -E '/(tests|tools|bench)/.*\.o:' out/headers; then fail "it built more than the library"; fi
  check_program out/kb-service/kb-service
}

for route in "${@:2}"; do
  mkdir "$scratch/$route"
  cd "$scratch/$route"
  cp -r "$checkout"/examples/{kb-service,*.tsv} .
  "$route"
  echo "$route: passed"
done
