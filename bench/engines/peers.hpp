// The engines that Keel is measured against. Each is defined only where its package was found.
#pragma once

#include "engines/engine.hpp"

#include <cstdint>

namespace keel::bench {

/// `threads` counts the caller.
/// @{
Engine box3dEngine(std::uint32_t threads);
Engine joltEngine(std::uint32_t threads);
/// @}

}  // namespace keel::bench
