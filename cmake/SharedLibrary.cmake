# The library that others link: the objects of our own, with all but the public API hidden.
add_library(hydrastore_shared SHARED $<TARGET_OBJECTS:hydrastore>)
add_library(hydrastore::hydrastore ALIAS hydrastore_shared)
get_target_property(needed hydrastore LINK_LIBRARIES)
target_link_libraries(hydrastore_shared PRIVATE ${needed})
# A project in C alone has no C++ compiler to ask this of, and CMake then leaves it out.
target_compile_features(hydrastore_shared INTERFACE cxx_std_20)
target_include_directories(hydrastore_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# The script hides the standard library's templates, which ignore -fvisibility. With nodelete,
# dlclose leaves the code in place for the destructors of thread-local data.
set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_options(hydrastore_shared PRIVATE
  LINKER:--version-script=${exports},--no-undefined,--as-needed,-z,nodelete)
set_target_properties(hydrastore_shared PROPERTIES
  OUTPUT_NAME hydrastore
  EXPORT_NAME hydrastore
  LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
