add_executable(cli_test
  audit_test.cc
  cases_test.cc
  example_test.cc
  explain_test.cc
  files_test.cc
  live_commands_test.cc
  match_test.cc
  model_commands_test.cc
  scorer_test.cc
  store_commands_test.cc
  usage_test.cc)
target_link_libraries(cli_test PRIVATE
  hydrastore_commands hydrastore_test_support GTest::gmock_main)
target_compile_definitions(cli_test PRIVATE
  HYDRASTORE_CASES="${PROJECT_SOURCE_DIR}/tests/cases"
  HYDRASTORE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
  HYDRASTORE_SAMPLES="${PROJECT_SOURCE_DIR}/../shared/files"
  HYDRASTORE_STORES="${PROJECT_SOURCE_DIR}/tests/stores"
  HYDRASTORE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:hydrastore_cli>")
add_dependencies(cli_test hydrastore_cli)
gtest_discover_tests(cli_test)
