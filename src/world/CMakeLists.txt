target_sources(keel PRIVATE
  bodies.cpp body_build.cpp body_handle.cpp body_view.cpp queries.cpp shape_table.cpp shapes.cpp snapshot.cpp step.cpp
  world.cpp world_state.cpp)
target_sources(keel PRIVATE shatter.cpp)
