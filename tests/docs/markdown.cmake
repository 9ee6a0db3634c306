# Reading Markdown in a CMake script. Text is never made a list, since code is full of semicolons and brackets.

# Moves the first line of the variable `from`, without its end, to the variable `to`.
function(take_line from to)
  string(FIND "${${from}}" "\n" end)
  if(end EQUAL -1)
    set(${to} "${${from}}" PARENT_SCOPE)
    set(${from} "" PARENT_SCOPE)
    return()
  endif()
  string(SUBSTRING "${${from}}" 0 ${end} first)
  math(EXPR end "${end} + 1")
  string(SUBSTRING "${${from}}" ${end} -1 others)
  set(${to} "${first}" PARENT_SCOPE)
  set(${from} "${others}" PARENT_SCOPE)
endfunction()

# The pages of the manual in the folder ROOT.
function(find_pages variable)
  file(GLOB found ${ROOT}/*.md ${ROOT}/docs/*.md)
  if(NOT found)
    message(FATAL_ERROR "${ROOT} has no pages")
  endif()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
