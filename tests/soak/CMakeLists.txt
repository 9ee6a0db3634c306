# The generator and its checks, for the `soak` program and for the tests in this folder.
file(GLOB sources CONFIGURE_DEPENDS rig/*.cpp)
add_library(soak_rig STATIC ${sources})
keel_deterministic(soak_rig)
keel_build_quickly(soak_rig)
target_include_directories(soak_rig PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(soak_rig PUBLIC keel::keel)

keel_add_test_program(soak program/main.cpp)
keel_build_quickly(soak)
target_link_libraries(soak PRIVATE soak_rig)
