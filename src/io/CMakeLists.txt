keel_add_library(keel_io io
  file.cpp json.cpp obj.cpp obj_words.cpp placement.cpp polygon.cpp read.cpp report.cpp text.cpp
  gltf/accessor.cpp gltf/container.cpp gltf/document.cpp gltf/features.cpp gltf/geometry.cpp gltf/meshes.cpp
  gltf/nodes.cpp gltf/uri.cpp)
target_link_libraries(keel_io PUBLIC keel::keel PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
keel_unite_by_folder(keel_io)
