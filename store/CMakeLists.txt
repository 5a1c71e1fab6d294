# Generated at build time, because the header is tied to the exact FlatBuffers version.
add_custom_command(
  OUTPUT records_generated.h
  COMMAND flatbuffers::flatc --cpp --scoped-enums ${CMAKE_CURRENT_SOURCE_DIR}/records.fbs
  DEPENDS records.fbs)

add_library(hydrastore_store STATIC
  backup.cc
  catalog.cc
  dense.cc
  derived.cc
  directory.cc
  entity_writer.cc
  feed.cc
  folder.cc
  graph_writer.cc
  hosting.cc
  items.cc
  judgements.cc
  name_vectors.cc
  names.cc
  offsets.cc
  opinions.cc
  period.cc
  posting_writer.cc
  queue.cc
  record_cache.cc
  records_generated.h
  rocks.cc
  scratch_file.cc
  store.cc
  tokens.cc
  transaction.cc
  verify/graph.cc
  verify/pair.cc
  verify/verify.cc)
target_include_directories(hydrastore_store PUBLIC
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(hydrastore_store SYSTEM
  PUBLIC ${PROJECT_BINARY_DIR} PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(hydrastore_store
  PUBLIC absl::flat_hash_map absl::flat_hash_set absl::function_ref
  PRIVATE RocksDB::rocksdb-shared flatbuffers::flatbuffers absl::strings ICU::uc ICU::i18n)
