# A project of its own, to copy as a start.
cmake_minimum_required(VERSION 3.25)
project(kb-service LANGUAGES CXX)

if(NOT TARGET hydrastore::hydrastore)
  find_package(hydrastore 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(kb-service main.cc)
target_link_libraries(kb-service PRIVATE hydrastore::hydrastore Threads::Threads)
