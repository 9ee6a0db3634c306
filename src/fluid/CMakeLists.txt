target_sources(keel PRIVATE
  basin.cpp buoyancy.cpp buoyancy_islands.cpp portion.cpp portion_flat.cpp portion_round.cpp portion_sliced.cpp
  resistance.cpp)
