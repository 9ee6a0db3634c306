# A game in C, whose project knows no C++ compiler.
cmake_minimum_required(VERSION 3.25)
project(c_game LANGUAGES C)

find_package(keel 0.0.1 REQUIRED COMPONENTS c)  # A game that asks for an earlier release gets a later one.
add_executable(game main.c)
target_link_libraries(game PRIVATE keel::c)
