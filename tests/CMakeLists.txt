find_package(Catch2 REQUIRED)

# One executable for each folder here, of all the sources in it. Tests may include the library's own headers.
function(keel_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  keel_deterministic(${folder}_tests)
  target_include_directories(${folder}_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${folder}_tests PRIVATE keel::keel Catch2::Catch2WithMain Eigen3::Eigen fmt::fmt-header-only ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

foreach(folder core math geometry collision dynamics world behaviour)
  keel_add_tests(${folder})
endforeach()
