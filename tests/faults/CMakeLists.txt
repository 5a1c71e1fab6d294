add_library(hydrastore_script STATIC script.cc)
target_link_libraries(hydrastore_script PUBLIC hydrastore_test_support)

add_executable(doomed_writer doomed_writer.cc)
target_link_libraries(doomed_writer PRIVATE hydrastore_script)

add_executable(faults_test damage_test.cc disk_test.cc host_test.cc kill_test.cc)
target_link_libraries(faults_test PRIVATE
  hydrastore_script hydrastore_store RocksDB::rocksdb-shared GTest::gmock_main)
target_compile_definitions(faults_test PRIVATE
  HYDRASTORE_DOOMED_WRITER="$<TARGET_FILE:doomed_writer>")
add_dependencies(faults_test doomed_writer)
gtest_discover_tests(faults_test NO_PRETTY_VALUES)
