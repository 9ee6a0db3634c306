target_sources(keel PRIVATE error.cpp memory.cpp thread_pool.cpp)
