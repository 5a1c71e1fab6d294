include(GoogleTest)

add_library(hydrastore_test_support STATIC support/generated_pair.cc support/test_database.cc)
target_include_directories(hydrastore_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hydrastore_test_support PUBLIC hydrastore)

add_executable(library_test
  align/competition_test.cc
  align/evidence_test.cc
  align/generation_clock_test.cc
  align/mask_test.cc
  align/network_test.cc
  align/token_index_test.cc
  align/vector_index_test.cc
  align/walks_test.cc
  align/worker_pool_test.cc
  api/alignment_test.cc
  api/audit_test.cc
  api/encoder_test.cc
  api/engine_test.cc
  api/explain_test.cc
  api/facts_test.cc
  api/feed_test.cc
  api/folder_test.cc
  api/interval_test.cc
  api/invariance_test.cc
  api/judgement_test.cc
  api/language_model_test.cc
  api/look_alike_test.cc
  api/model_test.cc
  api/retraction_test.cc
  api/stages_test.cc
  api/write_test.cc
  store/graph_writer_test.cc
  store/items_test.cc
  store/names_test.cc
  store/paged_set_test.cc
  store/spool_test.cc
  store/transaction_test.cc)
target_link_libraries(library_test PRIVATE
  hydrastore_test_support hydrastore_align flatbuffers::flatbuffers rapidcheck GTest::gmock_main)
gtest_discover_tests(library_test NO_PRETTY_VALUES)

add_executable(concurrent_test api/concurrent_test.cc)
target_link_libraries(concurrent_test PRIVATE hydrastore_test_support hydrastore_store GTest::gmock_main)
gtest_discover_tests(concurrent_test)

add_subdirectory(faults)
add_subdirectory(formats)
add_subdirectory(cli)
add_subdirectory(outside)
