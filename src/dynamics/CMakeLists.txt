target_sources(keel PRIVATE
  bodies.cpp broadphase.cpp contacts.cpp continuous.cpp event_log.cpp islands.cpp motion_update.cpp narrowphase.cpp
  pair_search.cpp patch_builder.cpp rigid_state.cpp sleep.cpp touch_events.cpp validation.cpp
  joints/assemblies.cpp joints/breaking.cpp joints/joint_schedule.cpp joints/joints.cpp joints/pattern.cpp
  solver/kernel_choice.cpp solver/kernels_float4.cpp solver/kernels_scalar.cpp solver/solver.cpp solver/workspace.cpp)

# Only this one file is built for AVX2, and it is chosen at run time, so the library still runs on any x86-64.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" KEEL_TARGETS_X86_64)
if(KEEL_TARGETS_X86_64)
  target_sources(keel PRIVATE solver/kernels_avx2.cpp)
  set_source_files_properties(solver/kernels_avx2.cpp TARGET_DIRECTORY keel
    PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
  set_source_files_properties(solver/kernel_choice.cpp TARGET_DIRECTORY keel PROPERTIES COMPILE_DEFINITIONS KEEL_HAS_AVX2)
endif()
