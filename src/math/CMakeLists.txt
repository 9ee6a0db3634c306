target_sources(keel PRIVATE api_math.cpp checks.cpp quaternion.cpp scalar.cpp)
