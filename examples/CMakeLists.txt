add_executable(example_service service.cc)
target_link_libraries(example_service PRIVATE hydrastore::hydrastore)

add_test(NAME Example.Service
  COMMAND sh -c "rm -rf coast.store && $<TARGET_FILE:example_service> coast.store")
set_tests_properties(Example.Service PROPERTIES PASS_REGULAR_EXPRESSION "L32 is Agnes_Holloway")
