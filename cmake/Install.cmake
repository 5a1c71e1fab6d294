# What `cmake --install` and `cpack` deliver. The prefix can be moved afterwards.
include(CMakePackageConfigHelpers)

install(TARGETS hydrastore_shared EXPORT hydrastore)
install(DIRECTORY include/hydrastore TYPE INCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(HYDRASTORE_BUILD_PROGRAM)
  install(TARGETS hydrastore_cli)
endif()

# The public headers need no other package, so the exported target is the whole config.
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hydrastore)
install(EXPORT hydrastore NAMESPACE hydrastore:: FILE hydrastoreConfig.cmake
  DESTINATION ${config_folder})
write_basic_package_version_file(hydrastoreConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/hydrastoreConfigVersion.cmake DESTINATION ${config_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/hydrastore.pc.in hydrastore.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hydrastore.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hydrastore authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
