# The command's tests, for tests/CMakeLists.txt to include. They start it through a POSIX shell.
find_package(nlohmann_json QUIET)
keel_add_tests(cli keel::io nlohmann_json::nlohmann_json)
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/cli_scratch)
add_dependencies(cli_tests keel_cli)
target_compile_definitions(cli_tests PRIVATE
  KEEL_COMMAND="$<TARGET_FILE:keel_cli>" KEEL_SCRATCH="${scratch}" KEEL_RELEASE="${PROJECT_VERSION}")

# The tests leave what they baked in a folder, for the Khronos validator.
add_test(NAME cli_clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${scratch})
set_tests_properties(cli_clean PROPERTIES FIXTURES_SETUP cli_scratch)
set_tests_properties(cli cli_samples PROPERTIES FIXTURES_REQUIRED cli_scratch TIMEOUT 600)
set_tests_properties(cli PROPERTIES FIXTURES_SETUP cli_baked)

set(KEEL_GLTF_VALIDATOR ${PROJECT_SOURCE_DIR}/build/npm/node_modules/gltf-validator
  CACHE PATH "npm's gltf-validator package, which ./run installs here")
find_program(KEEL_NODE NAMES node nodejs)
if(KEEL_NODE AND EXISTS ${KEEL_GLTF_VALIDATOR}/package.json)
  add_test(NAME cli_validator COMMAND ${KEEL_NODE} ${CMAKE_CURRENT_LIST_DIR}/validate.cjs ${KEEL_GLTF_VALIDATOR} ${scratch}/baked)
  set_tests_properties(cli_validator PROPERTIES FIXTURES_REQUIRED cli_baked DEPENDS cli_samples)
else()
  message(STATUS "Keel: skipping the test cli_validator: gltf-validator is not installed (`./run test` installs it)")
endif()
