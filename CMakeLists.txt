cmake_minimum_required(VERSION 3.25)
project(keel VERSION 0.1.0 DESCRIPTION "Rigid- and soft-body physics for games" LANGUAGES CXX)

option(KEEL_BUILD_IO "Build keel::io, the file readers" ${PROJECT_IS_TOP_LEVEL})
option(KEEL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KEEL_BUILD_BENCH "Build keel_bench" ${PROJECT_IS_TOP_LEVEL})
option(KEEL_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})

include(cmake/flags.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src)
if(KEEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
