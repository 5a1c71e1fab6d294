add_library(hydrastore_data_set STATIC data_set.cc)
target_link_libraries(hydrastore_data_set PUBLIC hydrastore_commands)

add_executable(bank_recall bank_recall.cc)
target_link_libraries(bank_recall PRIVATE hydrastore_data_set hydrastore_align)

add_executable(fit_weights fit/examples.cc fit/invented.cc fit/lessons.cc fit/main.cc)
target_link_libraries(fit_weights PRIVATE hydrastore_data_set hydrastore_align Eigen3::Eigen)

add_executable(incremental incremental.cc)
target_link_libraries(incremental PRIVATE hydrastore_data_set hydrastore_store)

add_executable(speed speed.cc)
target_link_libraries(speed PRIVATE hydrastore_data_set)
target_compile_definitions(speed PRIVATE HYDRASTORE_PROGRAM="$<TARGET_FILE:hydrastore_cli>")
add_dependencies(speed hydrastore_cli)

add_executable(interfaces interfaces.cc)
target_link_libraries(interfaces PRIVATE hydrastore_data_set absl::str_format)
