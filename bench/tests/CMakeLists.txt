find_package(Catch2 REQUIRED)

add_executable(bench_tests accuracy.cpp adapters.cpp joints.cpp measure.cpp scenes.cpp)
keel_deterministic(bench_tests)
keel_build_quickly(bench_tests)
target_link_libraries(bench_tests PRIVATE keel_bench_scenes Catch2::Catch2WithMain keel_bench_peers)
add_test(NAME bench COMMAND bench_tests)

add_test(NAME bench_command
  COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:keel_bench> -P ${CMAKE_CURRENT_SOURCE_DIR}/command.cmake)
