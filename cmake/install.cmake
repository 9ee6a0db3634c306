include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/keel)

install(TARGETS keel EXPORT keel INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/keel TYPE INCLUDE PATTERN io.hpp EXCLUDE PATTERN gltf.hpp EXCLUDE)
if(TARGET keel_io)
  set_target_properties(keel_io PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  install(TARGETS keel_io EXPORT keel)
  install(FILES include/keel/io.hpp include/keel/gltf.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/keel)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/keel)

install(EXPORT keel NAMESPACE keel:: FILE keel-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(keel-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/keel-config.cmake ${PROJECT_BINARY_DIR}/keel-config-version.cmake DESTINATION ${package_folder})
