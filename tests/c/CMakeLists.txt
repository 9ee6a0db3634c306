# The C API: one scene in three languages, and checks of its declarations. The folder above builds the unit tests.
set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(scene_in_cpp scene/scene.cpp)
keel_deterministic(scene_in_cpp)
target_link_libraries(scene_in_cpp PRIVATE keel::keel)

function(keel_compare_scene name)
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -DREFERENCE=$<TARGET_FILE:scene_in_cpp> "-DCOMMAND=${ARGN}" -P ${here}/scene/compare.cmake)
endfunction()

if(CMAKE_C_COMPILER_LOADED)
  add_executable(scene_in_c scene/scene.c)
  target_link_libraries(scene_in_c PRIVATE keel::c)
  # The C++ flags, which may name a sanitizer, must reach the linker.
  set_target_properties(scene_in_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  if(NOT MSVC)
    target_compile_options(scene_in_c PRIVATE -pedantic -Wall -Wextra -Wconversion -Wstrict-prototypes -Werror)
  endif()
  keel_compare_scene(c_scene $<TARGET_FILE:scene_in_c>)
endif()

keel_find_optional(Python3 "the C API's checks in Python" python3)
if(NOT Python3_FOUND)
  return()
endif()
set(python ${Python3_EXECUTABLE} -B)
add_test(NAME c_abi COMMAND ${python} ${here}/abi/check_abi.py ${PROJECT_SOURCE_DIR})

# Python cannot load a library that needs a sanitizer's runtime.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
if(TARGET keel_c_module)
  keel_compare_scene(c_scene_python ${python} ${here}/scene/scene.py $<TARGET_FILE:keel_c_module>)
else()
  keel_compare_scene(c_scene_python ${python} ${here}/scene/scene.py $<TARGET_FILE:keel_c>)
endif()
if(TARGET c_tests AND CMAKE_NM AND CMAKE_OBJDUMP)
  add_test(NAME c_library COMMAND_EXPAND_LISTS
    COMMAND ${python} ${here}/abi/check_library.py ${PROJECT_SOURCE_DIR} ${CMAKE_NM} ${CMAKE_OBJDUMP}
      $<TARGET_EXISTS:keel_io> --library $<TARGET_OBJECTS:keel_c> --tests $<TARGET_OBJECTS:c_tests>)
endif()
