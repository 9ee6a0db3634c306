# Gives keel::keel, and keel::io if it was built. `find_package(keel COMPONENTS io)` insists on the latter.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/keel-targets.cmake")

foreach(keel_component IN LISTS keel_FIND_COMPONENTS)
  if(TARGET keel::${keel_component})
    set(keel_${keel_component}_FOUND TRUE)
  elseif(keel_FIND_REQUIRED_${keel_component})
    set(keel_FOUND FALSE)
    set(keel_NOT_FOUND_MESSAGE "This Keel was built without keel::${keel_component}.")
  endif()
endforeach()
