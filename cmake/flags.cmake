# Nothing here reaches a host's targets: variables and definitions set in a folder stay below it.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(EMSCRIPTEN OR CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm")
  set(KEEL_TARGETS_WASM ON)
endif()
if(KEEL_PORTABLE_LANES)
  add_compile_definitions(KEEL_PORTABLE_LANES)
endif()

# Gives one of Keel's own targets the flags that make its results the same everywhere.
function(keel_deterministic target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8)
  else()
    # In this order, Clang does not warn that the second undoes a host's -ffast-math.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
  endif()
  # GCC 12's vectoriser fuses a multiply and an add despite -ffp-contract=off, where the host's flags allow FMA.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
  if(KEEL_TARGETS_WASM)
    # Clang 14 gives wrong results there once it lets short-lived arrays, such as lane()'s, share a stack slot.
    target_compile_options(${target} PRIVATE "SHELL:-mllvm -no-stack-coloring")
  endif()
endfunction()

# Under CMAKE_UNITY_BUILD, compiles the target's sources of each folder as one. CMake leaves alone a source that has
# flags of its own, as the AVX2 ones do.
function(keel_unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For test programs, most of whose build goes on parsing and optimising the test framework again for each source.
function(keel_build_quickly target)
  keel_unite_by_folder(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
endfunction()

# Makes a shared library export what KEEL_API marks, and nothing else.
function(keel_export_api_only target)
  set_target_properties(${target} PROPERTIES
    DEFINE_SYMBOL KEEL_BUILDING_SHARED
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(map ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${map} LINKER:--exclude-libs,ALL)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${map})
  endif()
endfunction()

# For a target that stands on the API, and takes helpers from src/core and src/math. A shared Keel hides those, so the
# target gets a copy.
function(keel_link_helpers target)
  if(NOT BUILD_SHARED_LIBS)
    return()
  endif()
  if(NOT TARGET keel_helpers)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/core/*.cpp ${PROJECT_SOURCE_DIR}/src/math/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(api_math|thread_pool)\\.cpp$")
    add_library(keel_helpers STATIC ${sources})
    keel_compile_as_library(keel_helpers)
    keel_unite_by_folder(keel_helpers)
    set_target_properties(keel_helpers PROPERTIES CXX_VISIBILITY_PRESET hidden)
  endif()
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:keel_helpers>)
endfunction()

# Makes one of the libraries under src/, which users know as keel::<name>.
function(keel_add_library target name)
  add_library(${target} ${ARGN})
  add_library(keel::${name} ALIAS ${target})
  keel_compile_as_library(${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    keel_export_api_only(${target})
  endif()
  if(NOT target STREQUAL "keel")
    keel_link_helpers(${target})
  endif()
endfunction()

# The flags of all code under src/.
function(keel_compile_as_library target)
  keel_deterministic(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>)
  # Without this, GCC inlines no function of position-independent code that another library could replace.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  # GCC remarks on each cache-aligned value that is passed by value, for the sake of compilers from before 2011.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
  if(KEEL_STRICT_WARNINGS AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Werror)
    # -Wall finds an unused constant only in the main file, which in a unity build no source is.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wunused-const-variable=2>)
  endif()
endfunction()
