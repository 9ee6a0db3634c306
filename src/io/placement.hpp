// From a file's units and axes to Keel's.
#pragma once

#include "io/report.hpp"
#include "math/vector.hpp"

#include <keel/io.hpp>

namespace keel::detail::reading {

/// The vertex in metres with Y up, rounded to floats once. Refuses one outside the world's range.
Result<Vec3> placeVertex(const Double3& inFile, const io::ReadOptions& options);

}  // namespace keel::detail::reading
