target_sources(keel PRIVATE
  bodies.cpp body_build.cpp body_handle.cpp body_view.cpp joint_build.cpp joint_checks.cpp joint_reading.cpp joints.cpp
  queries.cpp shape_table.cpp shapes.cpp shatter.cpp snapshot.cpp step.cpp water.cpp world.cpp world_state.cpp)
