target_sources(keel PRIVATE error.cpp memory.cpp)
