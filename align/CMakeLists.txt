add_library(hydrastore_align STATIC
  appraiser.cc
  census.cc
  engine.cc
  evidence/links.cc
  evidence/names.cc
  evidence/timelines.cc
  evidence/weigher.cc
  evidence/words.cc
  fuse/competition.cc
  fuse/feedback.cc
  memory/beliefs.cc
  memory/entity_cache.cc
  memory/node.cc
  memory/profile.cc
  memory/token_index.cc
  publisher.cc
  retrieve/nominator.cc
  statistics.cc
  worker_pool.cc)
target_link_libraries(hydrastore_align PUBLIC hydrastore_store Threads::Threads)
target_compile_options(hydrastore_align PRIVATE -fno-math-errno)

add_library(hydrastore STATIC
  api/answer_reader.cc
  api/database.cc
  api/interval.cc
  api/text.cc
  api/write.cc)
add_library(hydrastore::hydrastore ALIAS hydrastore)
target_compile_features(hydrastore PUBLIC cxx_std_20)
target_include_directories(hydrastore PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(hydrastore PRIVATE hydrastore_align ICU::uc)
