# subproject.sh builds the library again, and so is `./run check subproject` and no test.
set(environment CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}"
  "CMAKE_GENERATOR=${CMAKE_GENERATOR}" KEEL_HAS_COMMAND=$<TARGET_NAME_IF_EXISTS:keel_cli>)

set(ways find_package archive bare)
find_program(KEEL_PKG_CONFIG pkg-config)
if(KEEL_PKG_CONFIG)
  list(APPEND ways pkg_config)
else()
  message(STATUS "Keel: skipping a packaging test: pkg-config is not installed (pkgconf on Debian and Ubuntu)")
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  list(REMOVE_ITEM ways archive)
endif()
foreach(way IN LISTS ways)
  add_test(NAME package_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${way} ${PROJECT_BINARY_DIR} $<CONFIG>)
  set_tests_properties(package_${way} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

add_test(NAME package_header_size COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/header_size.sh ${PROJECT_SOURCE_DIR}/include)
set_tests_properties(package_header_size PROPERTIES ENVIRONMENT "${environment}")

# As after including Xlib.h.
add_test(NAME package_status_macro COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -E -DStatus=int
  -I${PROJECT_SOURCE_DIR}/include -o /dev/null ${PROJECT_SOURCE_DIR}/include/keel/result.hpp)
set_tests_properties(package_status_macro PROPERTIES PASS_REGULAR_EXPRESSION "#undef Status")

# Never built here. It gives the games' sources compile commands, for clang-tidy and editors.
add_library(package_games OBJECT EXCLUDE_FROM_ALL game/main.cpp game/level.cpp)
include(CheckLanguage)
check_language(C)
if(CMAKE_C_COMPILER)
  enable_language(C)
  target_sources(package_games PRIVATE c_game/main.c)
endif()
set_target_properties(package_games PROPERTIES UNITY_BUILD OFF)
target_link_libraries(package_games PRIVATE keel::keel)
