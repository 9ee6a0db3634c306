# Makes `target`, a library of headers alone. It is the host's own if there is one, or else an installed package, or
# else installed headers, or else fetched at COMMIT.
function(keel_header_library package target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;INCLUDE;REPOSITORY;COMMIT" "SUFFIXES;DEFINITIONS")
  if(NOT TARGET ${target})
    find_package(${package} QUIET NO_MODULE)
  endif()
  if(TARGET ${target})
    return()
  endif()

  # A cross build sees the headers, but not a package that was made for another processor.
  find_path(KEEL_${package}_INCLUDE ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIXES})
  set(headers ${KEEL_${package}_INCLUDE})
  if(NOT headers)
    message(STATUS "Keel: ${package} is not installed; fetching it from ${arg_REPOSITORY}")
    include(FetchContent)
    string(TOLOWER keel_${package} name)
    # SOURCE_SUBDIR names no folder, so that the package's own build stays out of this one.
    FetchContent_Declare(${name} GIT_REPOSITORY ${arg_REPOSITORY} GIT_TAG ${arg_COMMIT} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(headers ${${name}_SOURCE_DIR}/${arg_INCLUDE})
  elseif(CMAKE_CROSSCOMPILING AND CMAKE_HOST_UNIX)
    # They may lie beside this machine's C library, whose headers must stay out of sight.
    cmake_path(GET arg_HEADER PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
    file(CREATE_LINK ${headers}/${folder} ${PROJECT_BINARY_DIR}/headers/${folder} SYMBOLIC)
    set(headers ${PROJECT_BINARY_DIR}/headers)
  endif()
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
  target_compile_definitions(${target} INTERFACE ${arg_DEFINITIONS})
endfunction()

# Looks for a package that only `part` needs, and says so if it is missing. ./run reads the message.
macro(keel_find_optional package part debian_package)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    message(STATUS "Keel: skipping ${part}: ${package} is not installed (${debian_package} on Debian and Ubuntu)")
  endif()
endmacro()

# On WebAssembly, threads are the host's choice: it builds everything with -pthread, or nothing.
if(KEEL_TARGETS_WASM)
  set(KEEL_LINKS_THREADS OFF)
else()
  set(KEEL_LINKS_THREADS ON)
  find_package(Threads REQUIRED)
endif()
keel_header_library(Eigen3 Eigen3::Eigen
  HEADER Eigen/Eigenvalues SUFFIXES eigen3 INCLUDE .
  REPOSITORY https://gitlab.com/libeigen/eigen.git COMMIT 3147391d946bb4b6c68edd901f2add6ac1f31f8c)  # 3.4.0
keel_header_library(fmt fmt::fmt-header-only
  HEADER fmt/format.h INCLUDE include DEFINITIONS FMT_HEADER_ONLY=1
  REPOSITORY https://github.com/fmtlib/fmt.git COMMIT a33701196adfad74917046096bf5a2aa0ab0bb50)  # 9.1.0
