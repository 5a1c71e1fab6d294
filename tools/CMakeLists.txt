add_library(hydrastore_formats STATIC
  formats/benchmark_folder.cc
  formats/dates.cc
  formats/dialect.cc
  formats/document.cc
  formats/links.cc
  formats/observer.cc
  formats/output/iri.cc
  formats/output/link_writer.cc
  formats/output/row_writer.cc
  formats/rdf/annotations.cc
  formats/rdf/parser.cc
  formats/rdf/rdf_reader.cc
  formats/rdf/statements.cc
  formats/readers.cc
  formats/table/date_column.cc
  formats/table/delimited.cc
  formats/table/header.cc
  formats/table/headerless.cc
  formats/table/json_lines.cc
  formats/table/shape.cc
  formats/table/splitter.cc
  formats/table/table_reader.cc
  formats/text/decoding.cc
  formats/text/input.cc
  formats/text/line_reader.cc)
target_include_directories(hydrastore_formats
  PUBLIC ${PROJECT_SOURCE_DIR}
  PRIVATE ${CSV_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(hydrastore_formats
  PUBLIC hydrastore absl::strings ZLIB::ZLIB
  PRIVATE absl::flat_hash_map absl::str_format ${CSV_LIBRARY} ICU::uc nlohmann_json::nlohmann_json PkgConfig::Serd
    PkgConfig::Zstd)

# All of the program but its entry and its argument parser, so that tests can link it.
add_library(hydrastore_commands STATIC
  cli/advice.cc
  cli/bad_rows.cc
  cli/evaluate.cc
  cli/explanation_text.cc
  cli/export.cc
  cli/facts_command.cc
  cli/inputs.cc
  cli/inspection_text.cc
  cli/json.cc
  cli/judging.cc
  cli/output.cc
  cli/phrases.cc
  cli/opening.cc
  cli/query_commands.cc
  cli/review_check.cc
  cli/review_command.cc
  cli/scenarios.cc
  cli/scorer.cc
  cli/serve_command.cc
  cli/store_commands.cc
  cli/temporary_folder.cc
  cli/terminal.cc
  cli/text.cc
  cli/write_commands.cc
  server/gate.cc
  server/http.cc
  server/service.cc)
target_link_libraries(hydrastore_commands
  PUBLIC hydrastore_formats
  PRIVATE absl::str_format ICU::uc nlohmann_json::nlohmann_json PkgConfig::Microhttpd
    Threads::Threads)

add_executable(hydrastore_cli cli/command_line.cc cli/main.cc)
target_link_libraries(hydrastore_cli PRIVATE hydrastore_commands CLI11::CLI11)
set_target_properties(hydrastore_cli PROPERTIES
  OUTPUT_NAME hydrastore
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(cli/command_line.cc PROPERTIES
  COMPILE_DEFINITIONS HYDRASTORE_VERSION="${PROJECT_VERSION}")
