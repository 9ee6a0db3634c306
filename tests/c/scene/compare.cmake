# Usage: cmake -DREFERENCE=PROGRAM -DCOMMAND=LIST -P compare.cmake
# Fails unless the command prints what the C++ scene does.
execute_process(COMMAND ${REFERENCE} OUTPUT_VARIABLE expected COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)

# The reference must be worth matching: the same seed gives the same hash again, and another seed another.
string(REGEX MATCHALL "hash [0-9a-f]+" hashes "${expected}")
list(LENGTH hashes count)
list(REMOVE_DUPLICATES hashes)
list(LENGTH hashes distinct)
if(NOT count EQUAL 4 OR NOT distinct EQUAL 3)
  message(FATAL_ERROR "The C++ scene should print four hashes, two of them equal:\n${expected}")
endif()
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "C++ printed\n${expected}but ${COMMAND} printed\n${printed}")
endif()
message("${printed}")
