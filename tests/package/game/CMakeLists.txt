cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(keel 0.1 REQUIRED COMPONENTS io)
if(NOT MSVC)
  add_compile_options(-fno-exceptions -fno-rtti -Wall -Wextra -Werror)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE keel::keel keel::io)

# Links only if Keel's code is position-independent.
add_library(plugin MODULE main.cpp)
target_link_libraries(plugin PRIVATE keel::keel keel::io)
