keel_add_library(keel keel)
target_compile_options(keel PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions -fno-rtti>)
if(KEEL_LINKS_THREADS)
  target_link_libraries(keel PRIVATE Threads::Threads)
endif()

foreach(folder core math geometry collision dynamics fluid soft world kit)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/kernels_avx2\\.cpp$")
  target_sources(keel PRIVATE ${sources})
endforeach()

# It renames Eigen, and so must share its compilation with no other source.
set_source_files_properties(geometry/principal_inertia.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Unoptimised, Eigen would call std::sqrt and its kin, which the linker may take from a host built with -ffast-math.
set_source_files_properties(geometry/principal_inertia.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O2>)
target_link_libraries(keel PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)

# Only these files are built for AVX2, and they are chosen at run time, so the library still runs on any x86-64.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" KEEL_TARGETS_X86_64)
if(KEEL_TARGETS_X86_64)
  set(avx2_sources dynamics/solver/kernels_avx2.cpp fluid/kernels_avx2.cpp soft/kernels_avx2.cpp)
  target_sources(keel PRIVATE ${avx2_sources})
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
  target_compile_definitions(keel PRIVATE KEEL_HAS_AVX2)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC for Windows spills AVX registers with aligned moves, to a stack that it does not align for them.
    set_property(SOURCE ${avx2_sources} APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
  endif()
endif()
keel_unite_by_folder(keel)

add_compile_options(${KEEL_OUTER_FLAGS})
if(KEEL_BUILD_IO)
  keel_find_optional(nlohmann_json "keel::io" nlohmann-json3-dev)
  if(nlohmann_json_FOUND)
    add_subdirectory(io)
  endif()
endif()
if(KEEL_BUILD_C)
  add_subdirectory(c)
endif()
if(KEEL_BUILD_CLI)
  keel_find_optional(CLI11 "the command" libcli11-dev)
  if(NOT TARGET keel::io)
    message(STATUS "Keel: skipping the command, which needs keel::io")
  elseif(CLI11_FOUND)
    add_subdirectory(cli)
  endif()
endif()
