# Tests that reach the product as another project does.
add_executable(c_test c_test.c)
set_target_properties(c_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(c_test PRIVATE hydrastore::hydrastore)
add_test(NAME C.DrivesTheStoreAndPrintsNothing
  COMMAND sh -c "rm -rf c.store c-copy.store && $<TARGET_FILE:c_test>")
set_tests_properties(C.DrivesTheStoreAndPrintsNothing PROPERTIES FAIL_REGULAR_EXPRESSION ".")

add_test(NAME Http.Server
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/http_test.py $<TARGET_FILE:hydrastore_cli>)
add_test(NAME Http.MixedLoad
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/load.py $<TARGET_FILE:hydrastore_cli> 2)

foreach(route exports find_package pkg_config)
  add_test(NAME Package.${route}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_BINARY_DIR} ${route})
  set_tests_properties(Package.${route} PROPERTIES LABELS outside)
endforeach()
