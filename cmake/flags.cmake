# Gives one of Keel's own targets the flags that make its results the same everywhere.
function(keel_deterministic target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
  # GCC 12's vectoriser fuses a multiply and an add despite -ffp-contract=off, where the host's flags allow FMA.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endfunction()
