add_library(hydrastore_data_set STATIC data_set.cc)
target_link_libraries(hydrastore_data_set PUBLIC hydrastore_commands)

add_executable(fit_weights fit/examples.cc fit/invented.cc fit/lessons.cc fit/main.cc)
target_link_libraries(fit_weights PRIVATE hydrastore_data_set hydrastore_align Eigen3::Eigen)

add_executable(benchmark
  workloads/agreement.cc
  workloads/bank.cc
  workloads/copies.cc
  workloads/formats.cc
  workloads/generator.cc
  workloads/interfaces.cc
  workloads/linked.cc
  workloads/live.cc
  workloads/main.cc
  workloads/remote.cc)
target_link_libraries(benchmark PRIVATE
  hydrastore_data_set hydrastore_align absl::str_format absl::strings ZLIB::ZLIB)
target_compile_definitions(benchmark PRIVATE HYDRASTORE_PROGRAM="$<TARGET_FILE:hydrastore_cli>")
add_dependencies(benchmark hydrastore_cli)
