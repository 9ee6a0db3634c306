add_test(NAME package_installed COMMAND ${CMAKE_COMMAND}
  -DKEEL_BUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/installed
  -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/installed.cmake)

add_test(NAME package_subproject COMMAND ${CMAKE_COMMAND} --fresh
  -S ${CMAKE_CURRENT_SOURCE_DIR}/host -B ${CMAKE_CURRENT_BINARY_DIR}/host -G ${CMAKE_GENERATOR}
  -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")

# Never built here. It gives the game's source a compile command, for clang-tidy and editors.
add_library(package_game OBJECT EXCLUDE_FROM_ALL game/main.cpp)
target_link_libraries(package_game PRIVATE keel::io)
