# Runs keel_bench as a user would. BENCH is its path.

# Checks the exit code, and that stdout or stderr matches the pattern. Leaves stdout in `output`.
function(expect code pattern)
  execute_process(COMMAND ${BENCH} ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE out ERROR_VARIABLE err)
  if(NOT result STREQUAL code OR NOT "${out}${err}" MATCHES "${pattern}")
    message(FATAL_ERROR "keel_bench ${ARGN}: expected exit ${code} and '${pattern}', got ${result}:\n${out}${err}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

expect(0 "pyramids.*settle.*Engines: keel" --list)
expect(0 "speed-up.*solver" small --steps 3 --runs 1 --profile)
expect(0 "joint gap mm.*as for ragdolls_free" ragdolls --steps 2 --runs 1 --engines keel)
expect(0 "change of height.*(pass|MISS)" bounce --engines keel)

expect(0 "small: run 2 of 2" small --steps 12 --runs 2 --json)
string(JSON steps GET "${output}" speed small steps)
string(JSON mean GET "${output}" speed small engines keel mean_ms)
string(JSON bytes GET "${output}" speed small engines keel peak_bytes)
if(NOT steps EQUAL 12 OR NOT mean GREATER 0 OR NOT bytes GREATER 0)
  message(FATAL_ERROR "keel_bench --json gave wrong figures:\n${output}")
endif()

# A 30 m square, in centimetres with Z up.
file(WRITE square.obj "v 0 0 0\nv 3000 0 0\nv 3000 3000 0\nv 0 3000 0\nf 1 2 3 4\n")
expect(0 "--mesh-scale 0.01 \\(guessed.*--mesh-up z \\(guessed" level --mesh square.obj --steps 2 --runs 1)
expect(2 "too little surface" level --mesh square.obj --mesh-up y)

expect(2 "no scene 'pyramid'" pyramid)
expect(2 "needs --mesh" level)
expect(2 "missing.obj" level --mesh missing.obj)
expect(2 "--threads" small --threads 0)
expect(2 "no engine 'other'" small --engines keel,other)
expect(2 "--simd" small --simd mmx)
