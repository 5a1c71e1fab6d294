cmake_minimum_required(VERSION 3.25)
project(hydrastore VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "An embedded store that keeps temporal knowledge graphs aligned")

include(CMakeDependentOption)
option(HYDRASTORE_BUILD_PROGRAM "Build the hydrastore command" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(HYDRASTORE_BUILD_TESTS "Build the tests, benchmarks and examples"
  ${PROJECT_IS_TOP_LEVEL} HYDRASTORE_BUILD_PROGRAM OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)  # Or position-independent code is not inlined.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

add_subdirectory(store)
add_subdirectory(align)
include(cmake/SharedLibrary.cmake)
if(HYDRASTORE_BUILD_PROGRAM)
  add_subdirectory(tools)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(HYDRASTORE_BUILD_TESTS)
  enable_language(C)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
