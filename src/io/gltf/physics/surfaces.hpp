// A file's physics materials and collision filters.
#pragma once

#include "io/gltf/physics/layout.hpp"

namespace keel::detail::reading::gltf {

/// The material whose index is at `reference`. `fallback` stands for none, and gives what a file cannot say.
Result<Material> readMaterial(const Layout& layout, const JsonValue& reference, const Material& fallback);

/// The file's named systems as bits. Only colliders that some filter turns away take a bit, and all others keep
/// the default category. Masks lack only those bits, so whatever the game adds meets everything in the file.
struct Filters {
    static Result<Filters> read(const Layout& layout, uint32_t highestBit);

    /// The filter whose index is at `reference`, which may be absent.
    Result<Filter> at(const Layout& layout, const JsonValue& reference) const;

    std::vector<Filter> listed;
    Filter unlisted;  ///< Of a collider that names none.
};

}  // namespace keel::detail::reading::gltf
