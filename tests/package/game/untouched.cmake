# Checks that Keel brings its host nothing but the library.

function(list_settings result)
  foreach(name CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_DEBUG CMAKE_CXX_FLAGS_RELEASE CMAKE_CXX_STANDARD
      CMAKE_CXX_EXTENSIONS CMAKE_CXX_VISIBILITY_PRESET CMAKE_EXE_LINKER_FLAGS CMAKE_POSITION_INDEPENDENT_CODE
      CMAKE_INSTALL_RPATH CMAKE_MODULE_PATH CPACK_GENERATOR BUILD_SHARED_LIBS BUILD_TESTING)
    list(APPEND settings "${name}=${${name}}")
  endforeach()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  set(${result} "${settings};${languages}" PARENT_SCOPE)
endfunction()

function(expect_settings before)
  list_settings(after)
  if(NOT before STREQUAL after)
    message(FATAL_ERROR "Keel changed ${before} into ${after}")
  endif()
endfunction()

function(list_targets folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    list_targets(${child} more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} "${targets}" PARENT_SCOPE)
endfunction()

function(expect_targets)
  list_targets(${CMAKE_CURRENT_SOURCE_DIR} targets)
  if(NOT targets STREQUAL ARGV)
    message(FATAL_ERROR "Keel added the targets ${targets}")
  endif()
endfunction()
