// From a file's units and axes to Keel's.
#pragma once

#include "io/report.hpp"
#include "math/vector.hpp"

#include <keel/io.hpp>

namespace keel::detail::reading {

/// A point or direction of the file, turned so that Y is up.
Double3 withYUp(const Double3& p, io::UpAxis up);

/// The vertex in metres with Y up, rounded to floats once. Refuses one outside the world's range.
Result<Vec3> placeVertex(const Double3& inFile, const io::ReadOptions& options);

}  // namespace keel::detail::reading
