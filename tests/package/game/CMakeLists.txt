# A game that takes Keel in the way that WAY names: installed, subdirectory, or fetched from the Git repository at URL.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
include(untouched.cmake)

list_settings(before)
if(WAY STREQUAL "installed")
  find_package(keel 0.1 REQUIRED)
elseif(WAY STREQUAL "subdirectory")
  add_subdirectory(keel)
else()
  # In the folders of the way above, so that one can reuse the other's objects.
  include(FetchContent)
  FetchContent_Declare(keel GIT_REPOSITORY ${URL} GIT_TAG main
    SOURCE_DIR ${PROJECT_SOURCE_DIR}/keel BINARY_DIR ${PROJECT_BINARY_DIR}/keel)
  FetchContent_MakeAvailable(keel)
endif()
expect_settings("${before}")
if(NOT WAY STREQUAL "installed")
  expect_targets(keel)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE keel::keel)

# Links only if Keel's code is position-independent.
add_library(plugin MODULE main.cpp)
target_link_libraries(plugin PRIVATE keel::keel)

if(TARGET keel::io)
  add_executable(level level.cpp)
  target_link_libraries(level PRIVATE keel::io)
endif()
