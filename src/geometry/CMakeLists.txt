target_sources(keel PRIVATE
  box_tree.cpp
  cook_compound.cpp
  cook_heightfield.cpp
  cook_hull.cpp
  cook_mesh.cpp
  cook_primitives.cpp
  cook_scaled.cpp
  cooking.cpp
  fracture.cpp
  fracture_sites.cpp
  geometry.cpp
  hull_polygons.cpp
  hull_thinning.cpp
  mass.cpp
  mesh_rays.cpp
  mesh_weld.cpp
  mesh_wings.cpp
  polyhedron.cpp
  principal_inertia.cpp
  quickhull.cpp
  site_grid.cpp
  voronoi.cpp)
# It renames Eigen, and so must share its compilation with no other source.
set_source_files_properties(principal_inertia.cpp TARGET_DIRECTORY keel PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(keel PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
