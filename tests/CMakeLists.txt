include(GoogleTest)

add_library(hydrastore_test_support INTERFACE)
target_include_directories(hydrastore_test_support INTERFACE ${PROJECT_SOURCE_DIR})

add_subdirectory(formats)
add_subdirectory(cli)
