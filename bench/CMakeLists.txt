# The engine interface, the scenes, the measures and Keel's adapter. Needs only Keel, so tests can link it.
file(GLOB scene_sources CONFIGURE_DEPENDS measure/*.cpp scenes/*.cpp)
add_library(keel_bench_scenes STATIC engines/counting_heap.cpp engines/keel_engine.cpp ${scene_sources})
keel_deterministic(keel_bench_scenes)
keel_unite_by_folder(keel_bench_scenes)
# The scenes draw from the tests' random generator.
target_include_directories(keel_bench_scenes PUBLIC . ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(keel_bench_scenes PUBLIC keel::keel PRIVATE $<TARGET_NAME_IF_EXISTS:Threads::Threads>)

find_package(nlohmann_json REQUIRED)
include(peers.cmake)

add_executable(keel_bench
  runner/json.cpp
  runner/main.cpp
  runner/mesh_file.cpp
  runner/options.cpp
  runner/race.cpp
  runner/results.cpp
  runner/tables.cpp)
keel_unite_by_folder(keel_bench)
set_target_properties(keel_bench PROPERTIES UNITY_BUILD ON)
target_link_libraries(keel_bench PRIVATE
  keel_bench_scenes keel::io CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json keel_bench_peers)

if(KEEL_BUILD_TESTS)
  add_subdirectory(tests)
endif()
