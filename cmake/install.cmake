# The install rules: libraries, headers, the command, a CMake package, pkg-config files and CPack's archive.
# Every path in an install is relative, so that it can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/keel)
set(pc_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

# What a C program must link beside a static C++ library.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")

# Installs a library, and a pkg-config file that needs the package `requires` and, if static, the further flags.
function(keel_install_library target description requires)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin})
  install(TARGETS ${target} EXPORT keel INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  string(REPLACE _ - name ${target})
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${here} OUTPUT_VARIABLE to_headers)
  set(libraries -l${target})
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND libraries ${ARGN})
  endif()
  list(JOIN libraries " " libraries)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/keel.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pc_folder})
endfunction()

# The runtime goes with keel, since pkg-config puts that last on any line.
list(TRANSFORM cxx_runtime PREPEND -l OUTPUT_VARIABLE system_flags)
if(KEEL_LINKS_THREADS AND NOT MSVC)
  list(APPEND system_flags -pthread)
endif()
keel_install_library(keel "${PROJECT_DESCRIPTION}" "" ${system_flags})

set(left_out "")
if(TARGET keel_io)
  keel_install_library(keel_io "Keel's readers and writers of files" keel)
else()
  list(APPEND left_out PATTERN io.hpp EXCLUDE PATTERN gltf.hpp EXCLUDE)
endif()
if(TARGET keel_c)
  set(c_needs keel)
  if(TARGET keel_io)
    set(c_needs keel-io)
  endif()
  if(NOT BUILD_SHARED_LIBS)
    foreach(library IN LISTS cxx_runtime)
      target_link_libraries(keel_c INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:$<$<LINK_LANGUAGE:C>:${library}>>>)
    endforeach()
  endif()
  keel_install_library(keel_c "Keel's C API" ${c_needs})
endif()
if(TARGET keel_c_module AND PROJECT_IS_TOP_LEVEL)
  # In a folder of its own, so that -lkeel_c finds the static library.
  install(TARGETS keel_c_module DESTINATION ${CMAKE_INSTALL_LIBDIR}/keel)
endif()
install(DIRECTORY include/keel TYPE INCLUDE ${left_out})

if(TARGET keel_cli)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE to_lib)
  set_target_properties(keel_cli PROPERTIES EXPORT_NAME cli INSTALL_RPATH ${origin}/${to_lib})
  install(TARGETS keel_cli EXPORT keel)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/keel)

install(EXPORT keel NAMESPACE keel:: FILE keel-targets.cmake DESTINATION ${package_folder})
configure_file(cmake/keel-config.cmake.in keel-config.cmake @ONLY)
write_basic_package_version_file(keel-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/keel-config.cmake ${PROJECT_BINARY_DIR}/keel-config-version.cmake
  DESTINATION ${package_folder})

# A build has one CPack configuration, which a subproject must leave to its host.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build/|[.]git)")
  include(CPack)
endif()
