file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
keel_add_library(keel_io io ${sources})
target_link_libraries(keel_io PUBLIC keel::keel PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
keel_unite_by_folder(keel_io)
