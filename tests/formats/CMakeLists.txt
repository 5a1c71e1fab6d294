add_executable(formats_test line_reader_test.cc random_test.cc readers_test.cc)
target_link_libraries(formats_test PRIVATE
  hydrastore_formats hydrastore_test_support PkgConfig::Zstd rapidcheck GTest::gmock_main)
gtest_discover_tests(formats_test)
