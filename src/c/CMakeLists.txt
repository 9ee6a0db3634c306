file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(libraries keel::keel)
if(TARGET keel::io)
  file(GLOB io_sources CONFIGURE_DEPENDS io/*.cpp)
  list(APPEND sources ${io_sources})
  list(APPEND libraries keel::io)
endif()

keel_add_library(keel_c c ${sources})
target_link_libraries(keel_c PRIVATE ${libraries})
target_compile_options(keel_c PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)  # For __VA_OPT__.
set_target_properties(keel_c PROPERTIES INTERFACE_COMPILE_FEATURES "")  # Its users need no C++20.
set_target_properties(keel_c PROPERTIES SOVERSION 0)  # Every later release serves programs that are linked to this.
# Its sources are short, and share their templates.
keel_unite_by_folder(keel_c)
set_target_properties(keel_c PROPERTIES UNITY_BUILD ON)
# Inlining the checks into each of its many functions would only make it large, and slow to build.
target_compile_options(keel_c PRIVATE $<$<AND:$<CONFIG:Release,RelWithDebInfo>,$<NOT:$<BOOL:${MSVC}>>>:-Os>)

# Most languages can only load a shared library. Beside a static Keel, this one holds all of it, from the same objects.
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(can_share AND NOT BUILD_SHARED_LIBS)
  add_library(keel_c_module MODULE $<TARGET_OBJECTS:keel_c>)
  target_link_libraries(keel_c_module PRIVATE ${libraries})
  set_target_properties(keel_c_module PROPERTIES
    OUTPUT_NAME keel_c
    ARCHIVE_OUTPUT_NAME keel_c_module
    LINKER_LANGUAGE CXX
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(keel_c_module PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/module.map)
  endif()
endif()
