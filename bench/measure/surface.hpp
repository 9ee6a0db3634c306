#pragma once

#include "engines/setup.hpp"
#include "measure/extent_tree.hpp"

#include <vector>

namespace keel::bench {

/// The heightfield's own triangles.
MeshSpec meshOf(const HeightfieldSpec& field);
std::vector<Triangle> trianglesOf(const MeshSpec& mesh, const Pose& pose = {});
/// Those of all the meshes and heightfields, in the world's frame.
std::vector<Triangle> trianglesOf(const Setup& setup);

/// One-sided triangles that can be searched.
class Surface {
public:
    explicit Surface(std::vector<Triangle> triangles);

    /// Whether the segment goes through a triangle from its front. It cannot slip between two that share an edge.
    bool isCrossed(Double3 from, Double3 to) const;
    /// The triangles whose bounds meet the box.
    std::vector<Triangle> near(const Extent& extent) const;
    Extent extent() const { return tree_.extent(); }

private:
    std::vector<Triangle> triangles_;
    ExtentTree tree_;
};

}  // namespace keel::bench
