keel_find_optional(glfw3 "the testbed" libglfw3-dev)
keel_find_optional(OpenGL "the testbed" libgl-dev)
# Debian's Dear ImGui has its GLFW and OpenGL backends built in, and takes stb from a library.
find_path(KEEL_IMGUI_INCLUDE backends/imgui_impl_glfw.h PATH_SUFFIXES imgui)
find_path(KEEL_STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb)
find_library(KEEL_IMGUI_LIBRARY imgui)
find_library(KEEL_STB_LIBRARY stb)
if(NOT (KEEL_IMGUI_INCLUDE AND KEEL_STB_INCLUDE AND KEEL_IMGUI_LIBRARY AND KEEL_STB_LIBRARY))
  message(STATUS "Keel: skipping the testbed: ImGui is not installed (libimgui-dev on Debian and Ubuntu)")
  return()
elseif(NOT glfw3_FOUND OR NOT OpenGL_FOUND)
  return()
endif()

# All that needs no window.
file(GLOB play_sources CONFIGURE_DEPENDS play/*.cpp stages/*.cpp)
add_library(keel_testbed_play STATIC ${play_sources})
target_include_directories(keel_testbed_play PUBLIC .)
target_include_directories(keel_testbed_play SYSTEM PUBLIC ${KEEL_STB_INCLUDE})
target_link_libraries(keel_testbed_play PUBLIC keel_bench_scenes keel::io fmt::fmt-header-only)
if(TARGET tbb_scheduler)
  find_package(TBB REQUIRED)
  target_link_libraries(keel_testbed_play PRIVATE TBB::tbb)
  target_compile_definitions(keel_testbed_play PUBLIC HAS_TBB)
endif()

file(GLOB window_sources CONFIGURE_DEPENDS app/*.cpp draw/*.cpp)
add_executable(keel_testbed ${window_sources})
target_include_directories(keel_testbed SYSTEM PRIVATE ${KEEL_IMGUI_INCLUDE})
target_link_libraries(keel_testbed PRIVATE
  keel_testbed_play CLI11::CLI11 ${KEEL_IMGUI_LIBRARY} ${KEEL_STB_LIBRARY} glfw OpenGL::GL ${CMAKE_DL_LIBS})

foreach(target keel_testbed_play keel_testbed)
  keel_deterministic(${target})
  keel_unite_by_folder(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
endforeach()
# Optimising the command line's parser is most of its folder's build.
set_source_files_properties(app/options.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

if(KEEL_BUILD_TESTS)
  add_subdirectory(tests)
endif()
