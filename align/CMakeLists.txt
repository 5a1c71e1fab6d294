# Eigen chooses its instructions when it is compiled, so the kernels are compiled once for each set.
# Its namespace is renamed each time, or the linker would merge the copies.
function(add_kernels name)
  set(target hydrastore_kernels_${name})
  add_library(${target} OBJECT encode/kernels.cc)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE Eigen3::Eigen)
  target_compile_definitions(${target} PRIVATE NDEBUG Eigen=HydrastoreEigen${name}
    HYDRASTORE_KERNELS=k${name}Kernels HYDRASTORE_KERNELS_NAME="${name}")
  target_compile_options(${target} PRIVATE -O3 ${ARGN})
  target_sources(hydrastore_align PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

add_library(hydrastore_align STATIC
  appraiser.cc
  census.cc
  dense_stages.cc
  encode/encoder.cc
  encode/network.cc
  encode/ranking.cc
  encode/skip_gram.cc
  encode/structure.cc
  encode/training.cc
  encode/vectors.cc
  encode/walks.cc
  encode/whitening.cc
  engine.cc
  evidence/kinds.cc
  evidence/links.cc
  evidence/names.cc
  evidence/opinions.cc
  evidence/timelines.cc
  evidence/vicinity.cc
  evidence/weigher.cc
  evidence/words.cc
  fuse/competition.cc
  fuse/feedback.cc
  fuse/fusion.cc
  fuse/local_reasoner.cc
  intake.cc
  memory/beliefs.cc
  memory/dense_memory.cc
  memory/entity_cache.cc
  memory/node.cc
  memory/profile.cc
  memory/token_index.cc
  project/hyperedge.cc
  project/mask.cc
  publisher.cc
  retrieve/bank.cc
  retrieve/layers.cc
  retrieve/nominator.cc
  retrieve/vector_index.cc
  rounds.cc
  statistics.cc
  survey.cc
  worker_pool.cc)
target_link_libraries(hydrastore_align PUBLIC hydrastore_store Threads::Threads PRIVATE Eigen3::Eigen)
target_include_directories(hydrastore_align SYSTEM PRIVATE ${HNSWLIB_INCLUDE_DIR})
target_compile_options(hydrastore_align PRIVATE -fno-math-errno)

add_kernels(Portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(Avx2 -mavx2 -mfma)
  # GCC 12 takes its own AVX-512 intrinsics for reads of uninitialised memory.
  add_kernels(Avx512 -mavx2 -mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl
    $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized>)
endif()

# For our own programs. cmake/SharedLibrary.cmake makes the one that others link.
add_library(hydrastore STATIC
  api/c.cc
  api/database.cc
  api/interval.cc
  api/json.cc
  api/query/answer_reader.cc
  api/query/counterparts.cc
  api/query/evidence_report.cc
  api/query/explainer.cc
  api/query/fact_merger.cc
  api/query/fact_reader.cc
  api/query/fuser.cc
  api/query/inspector.cc
  api/query/pair_reader.cc
  api/query/prospects.cc
  api/query/review.cc
  api/query/unmatched.cc
  api/text.cc
  api/write.cc
  api/write/advisers.cc
  api/write/aligner.cc
  api/write/holder.cc
  api/write/inbox.cc
  api/write/model_staging.cc
  api/write/parcel.cc
  api/write/staging.cc
  llm/asker.cc
  llm/consultation.cc
  llm/controls.cc
  llm/embedding.cc
  llm/endpoint.cc
  llm/llm_reasoner.cc
  llm/prompter.cc
  llm/protocols.cc)
target_compile_features(hydrastore PUBLIC cxx_std_20)
target_include_directories(hydrastore PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(hydrastore PRIVATE hydrastore_align absl::str_format absl::strings absl::time
  CURL::libcurl ICU::uc nlohmann_json::nlohmann_json)
set_source_files_properties(api/c.cc PROPERTIES
  COMPILE_DEFINITIONS HYDRASTORE_VERSION="${PROJECT_VERSION}")
