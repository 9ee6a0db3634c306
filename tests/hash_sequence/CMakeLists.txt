keel_add_test_program(hash_sequence main.cpp)
set_target_properties(hash_sequence PROPERTIES UNITY_BUILD OFF)
add_test(NAME hash_sequence COMMAND hash_sequence)

if(NOT MSVC)
  # Enough to inline the scenes' own arithmetic, which would otherwise come from host.cpp.
  target_compile_options(hash_sequence PRIVATE -O1)
endif()

# Only a static library takes inline functions from its host.
if(NOT MSVC AND NOT CMAKE_CROSSCOMPILING AND NOT BUILD_SHARED_LIBS)
  add_library(hash_sequence_host OBJECT host.cpp)
  target_link_libraries(hash_sequence_host PRIVATE keel::keel Eigen3::Eigen)
  target_compile_options(hash_sequence_host PRIVATE -O1 -fno-inline -march=native -ffast-math -fno-sanitize=all)
  target_link_libraries(hash_sequence PRIVATE hash_sequence_host)
endif()

# For ./run, which passes arguments of its own: the program, under the toolchain's emulator if there is one.
set(command ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:hash_sequence>)
list(JOIN command "' '" command)
file(GENERATE OUTPUT run_$<CONFIG>.sh CONTENT "exec '${command}' \"$@\"\n")
