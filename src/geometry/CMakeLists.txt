target_sources(keel PRIVATE
  box_tree.cpp
  cook_compound.cpp
  cook_heightfield.cpp
  cook_hull.cpp
  cook_mesh.cpp
  cook_primitives.cpp
  cook_scaled.cpp
  cooking.cpp
  geometry.cpp
  hull_polygons.cpp
  hull_thinning.cpp
  mass.cpp
  mesh_rays.cpp
  mesh_weld.cpp
  mesh_wings.cpp
  principal_inertia.cpp
  quickhull.cpp)
target_link_libraries(keel PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
