# Adds Keel as a subproject. Configuring fails if Keel brings more than its library, or changes the host's settings.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

function(list_settings result)
  foreach(name CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_DEBUG CMAKE_CXX_FLAGS_RELEASE CMAKE_CXX_STANDARD
      CMAKE_CXX_EXTENSIONS CMAKE_EXE_LINKER_FLAGS CMAKE_POSITION_INDEPENDENT_CODE BUILD_SHARED_LIBS)
    list(APPEND settings "${name}=${${name}}")
  endforeach()
  set(${result} "${settings}" PARENT_SCOPE)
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

list_settings(before)
add_subdirectory(../../.. keel)
list_settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "Keel changed ${before} into ${after}")
endif()

list_targets(${CMAKE_CURRENT_SOURCE_DIR} targets)
if(NOT targets STREQUAL "keel")
  message(FATAL_ERROR "Keel added the targets ${targets}")
endif()

foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_COMPILE_DEFINITIONS INTERFACE_LINK_OPTIONS)
  get_target_property(flags keel::keel ${property})
  if(flags)
    message(FATAL_ERROR "keel::keel passes ${flags} to its users")
  endif()
endforeach()

add_executable(game ../../../examples/hello.cpp)
target_link_libraries(game PRIVATE keel::keel)
