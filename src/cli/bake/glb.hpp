// A binary glTF file that is being put together.
#pragma once

#include <keel/gltf.hpp>

#include <nlohmann/json.hpp>

#include <functional>

namespace keel::cli {

using Json = nlohmann::json;

/// The JSON, and the one buffer that goes with it.
class Glb {
public:
    /// A .glb counts its bytes in 32 bits.
    static constexpr std::uint64_t maxBytes = 0xFFFFFFFF;

    /// Adds an item to one of the top arrays, and returns its index.
    std::size_t add(const char* array, Json item);
    /// Returns where the bytes start in the buffer.
    std::size_t addBytes(std::span<const std::byte> bytes);
    /// These return the index of a buffer view or an accessor.
    /// @{
    std::size_t addView(std::span<const std::byte> bytes);
    std::size_t addTimes(std::span<const float> seconds);
    std::size_t addVectors(std::span<const Vec3> vectors);
    std::size_t addRotations(std::span<const Quat> rotations);
    std::size_t addVertexData(std::span<const Vec3> vectors);
    std::size_t addIndices(std::span<const std::uint32_t> indices);
    /// @}

    Result<std::vector<std::byte>> toFile();

    Json json = Json::object();

private:
    std::size_t addAccessor(std::span<const std::byte> bytes, std::size_t count, const char* type, int componentType);
    void setTargetOfLastView(int target);

    std::vector<std::byte> binary_;
};

/// A node that the world moves.
struct MovingNode {
    std::size_t index;
    std::function<io::GltfTransform()> transformNow;  ///< In its parent.
};

/// A file that lacks only its animation.
struct Stage {
    Glb glb;
    std::vector<MovingNode> movers;
    std::vector<std::string> warnings;
};

/// Replaces the node's transform, which may have been a matrix: an animated node may not have one.
void placeNode(Json& node, const io::GltfTransform& transform);

}  // namespace keel::cli
