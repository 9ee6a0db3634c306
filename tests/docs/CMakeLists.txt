# The manual's code is compiled, the README's program is run, and the links are followed.

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(out ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)  # clang-tidy runs with nothing built, so these sources would be missing.
set(CMAKE_UNITY_BUILD OFF)

# Makes a target that writes the code of the manual in `root` to `folder`.
function(keel_extract_code target root folder)
  file(GLOB pages CONFIGURE_DEPENDS ${root}/*.md ${root}/docs/*.md)
  add_custom_command(OUTPUT ${folder}/blocks.cpp ${folder}/blocks.c ${folder}/readme.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUT=${folder} -P ${here}/extract_code.cmake
    DEPENDS ${pages} extract_code.cmake markdown.cmake)
  add_custom_target(${target} ALL DEPENDS ${folder}/blocks.cpp)
endfunction()

keel_extract_code(docs_sources ${PROJECT_SOURCE_DIR} ${out})

# Never linked, so a page may declare functions that nothing defines.
add_library(docs_code OBJECT ${out}/blocks.cpp)
if(CMAKE_C_COMPILER_LOADED)
  target_sources(docs_code PRIVATE ${out}/blocks.c)
  set_target_properties(docs_code PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endif()
add_dependencies(docs_code docs_sources)
target_compile_features(docs_code PRIVATE cxx_std_20)
target_include_directories(docs_code PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(docs_code PRIVATE Eigen3::Eigen)
if(NOT MSVC)
  # A block may return on one path only. Clang would otherwise accept designators out of order, which GCC refuses.
  target_compile_options(docs_code PRIVATE -O0 -pedantic-errors -Wno-return-type
    $<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-Werror=reorder-init-list>)
endif()

add_executable(readme_program ${out}/readme.cpp)
add_dependencies(readme_program docs_sources)
target_link_libraries(readme_program PRIVATE keel::keel)
add_test(NAME docs_readme COMMAND readme_program)
set_tests_properties(docs_readme PROPERTIES PASS_REGULAR_EXPRESSION "^The crate rests at 0\\.50 m\\.\n$")

add_test(NAME docs_links COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${here}/check_links.cmake)

# Both checks can fail, and name the line.
add_test(NAME docs_links_guard COMMAND ${CMAKE_COMMAND} -DROOT=${here}/faulty -P ${here}/check_links.cmake)
string(CONCAT faults
  "^[^\n]*README.md:5: there is no file missing.md\n"
  "[^\n]*README.md:5: there is no heading for README.md#missing\n"
  "README.md: there is no link to docs/orphan.md\nCMake Error")
set_tests_properties(docs_links_guard PROPERTIES PASS_REGULAR_EXPRESSION "${faults}")
if(NOT MSVC)
  keel_extract_code(docs_faulty_sources ${here}/faulty ${out}/faulty)
  add_test(NAME docs_code_guard
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/include -c ${out}/faulty/blocks.cpp)
  set_tests_properties(docs_code_guard PROPERTIES PASS_REGULAR_EXPRESSION "README.md:10:[0-9]+: error: [^\n]*fly")
endif()
