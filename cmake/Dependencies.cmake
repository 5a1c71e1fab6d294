# No versions are asked for: RocksDB's and Eigen's config files reject every other major version.
find_package(RocksDB CONFIG REQUIRED)
if(RocksDB_VERSION VERSION_GREATER_EQUAL 11.1 AND RocksDB_VERSION VERSION_LESS 11.6)
  message(FATAL_ERROR "With RocksDB 11.1 to 11.5 a reader can delete a writer's files. Use another.")
endif()
find_package(FlatBuffers CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_path(HNSWLIB_INCLUDE_DIR hnswlib/hnswlib.h REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The command line.
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Serd REQUIRED IMPORTED_TARGET serd-0)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

# Nothing links this yet.
find_package(CURL REQUIRED)

if(HYDRASTORE_BUILD_TESTS)
  find_package(GTest CONFIG REQUIRED)
  find_package(rapidcheck CONFIG REQUIRED)
endif()
