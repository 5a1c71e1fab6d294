add_subdirectory(kb-service)

# The README's program is compiled as it stands there.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
string(REGEX REPLACE ".*```cpp\n([^`]*)```.*" "\\1" snippet "${readme}")
file(CONFIGURE OUTPUT readme.cc CONTENT "@snippet@" @ONLY)
add_executable(example_readme ${CMAKE_CURRENT_BINARY_DIR}/readme.cc)
target_link_libraries(example_readme PRIVATE hydrastore::hydrastore)

add_test(NAME Example.Readme COMMAND sh -c "rm -rf coast.store && $<TARGET_FILE:example_readme>")
set_tests_properties(Example.Readme PROPERTIES PASS_REGULAR_EXPRESSION "^L32 is Agnes_Holloway\n$")

add_test(NAME Example.Python COMMAND sh -c "rm -rf python.store && python3 \"$0\" python.store \"$1\""
  ${CMAKE_CURRENT_SOURCE_DIR}/align.py $<TARGET_FILE:hydrastore_shared>)
set_tests_properties(Example.Python PROPERTIES LABELS outside
  PASS_REGULAR_EXPRESSION "^L31 is E1 .*L33 is E3 .*L33 is accepted, above all for: [^\n]+\n$")
