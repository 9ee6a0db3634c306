#pragma once

#include "engines/keel_engine.hpp"
#include "engines/peers.hpp"

#include <vector>

namespace keel::bench {

/// Keel first, then the peers that were found. For targets that link keel_bench_peers.
inline std::vector<Engine> installedEngines(std::uint32_t threads = 1, Simd simd = Simd::Best) {
    std::vector<Engine> engines{keelEngine(threads, simd)};
#ifdef KEEL_BENCH_BOX3D
    engines.push_back(box3dEngine(threads));
#endif
#ifdef KEEL_BENCH_JOLT
    engines.push_back(joltEngine(threads));
#endif
    return engines;
}

}  // namespace keel::bench
