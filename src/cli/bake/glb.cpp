#include "cli/bake/glb.hpp"

#include "math/vector.hpp"

#include <bit>

namespace keel::cli {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in memory");

// glTF's own numbers for these.
constexpr int unsignedInts = 5125;
constexpr int floats = 5126;
constexpr int vertexBuffer = 34962;
constexpr int indexBuffer = 34963;

std::size_t paddedToWords(std::size_t size) { return (size + 3) / 4 * 4; }

void appendTo(std::vector<std::byte>& file, std::span<const std::byte> bytes) {
    file.insert(file.end(), bytes.begin(), bytes.end());
}

void appendWords(std::vector<std::byte>& file, std::initializer_list<std::uint64_t> words) {
    for (const std::uint64_t word : words) {
        for (int shift = 0; shift < 32; shift += 8)
            file.push_back(static_cast<std::byte>(word >> shift & 0xFF));
    }
}

}  // namespace

std::size_t Glb::add(const char* array, Json item) {
    json[array].push_back(std::move(item));
    return json[array].size() - 1;
}

std::size_t Glb::addBytes(std::span<const std::byte> bytes) {
    const std::size_t start = binary_.size();
    appendTo(binary_, bytes);
    binary_.resize(paddedToWords(binary_.size()));
    return start;
}

std::size_t Glb::addView(std::span<const std::byte> bytes) {
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", addBytes(bytes)}, {"byteLength", bytes.size()}});
}

std::size_t Glb::addAccessor(std::span<const std::byte> bytes, std::size_t count, const char* type, int componentType) {
    return add("accessors",
               {{"bufferView", addView(bytes)}, {"count", count}, {"type", type}, {"componentType", componentType}});
}

void Glb::setTargetOfLastView(int target) { json["bufferViews"].back()["target"] = target; }

std::size_t Glb::addTimes(std::span<const float> seconds) {
    const std::size_t index = addAccessor(std::as_bytes(seconds), seconds.size(), "SCALAR", floats);
    json["accessors"][index]["min"] = Json::array({seconds.front()});
    json["accessors"][index]["max"] = Json::array({seconds.back()});
    return index;
}

std::size_t Glb::addVectors(std::span<const Vec3> vectors) {
    return addAccessor(std::as_bytes(vectors), vectors.size(), "VEC3", floats);
}

std::size_t Glb::addRotations(std::span<const Quat> rotations) {
    return addAccessor(std::as_bytes(rotations), rotations.size(), "VEC4", floats);
}

std::size_t Glb::addVertexData(std::span<const Vec3> vectors) {
    detail::Float3 low = detail::fromApi(vectors.front());
    detail::Float3 high = low;
    for (const Vec3& vector : vectors) {
        low = min(low, detail::fromApi(vector));
        high = max(high, detail::fromApi(vector));
    }
    const std::size_t index = addVectors(vectors);
    json["accessors"][index]["min"] = {low.x, low.y, low.z};
    json["accessors"][index]["max"] = {high.x, high.y, high.z};
    setTargetOfLastView(vertexBuffer);
    return index;
}

std::size_t Glb::addIndices(std::span<const std::uint32_t> indices) {
    const std::size_t index = addAccessor(std::as_bytes(indices), indices.size(), "SCALAR", unsignedInts);
    setTargetOfLastView(indexBuffer);
    return index;
}

Result<std::vector<std::byte>> Glb::toFile() {
    json["asset"]["version"] = "2.0";
    json["asset"]["generator"] = "Keel " KEEL_RELEASE;
    json["asset"].erase("minVersion");
    json["buffers"] = Json::array();
    if (!binary_.empty())
        add("buffers", {{"byteLength", binary_.size()}});
    for (auto member = json.begin(); member != json.end();)  // glTF allows no empty array.
        member = member->empty() ? json.erase(member) : std::next(member);

    std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize(paddedToWords(text.size()), ' ');
    const std::uint64_t size = std::uint64_t{20} + text.size() + (binary_.empty() ? 0 : 8 + binary_.size());
    if (size > maxBytes)
        return Error{ErrorCode::LimitExceeded, "a .glb holds at most 4 GiB; bake fewer steps"};

    std::vector<std::byte> file;
    file.reserve(static_cast<std::size_t>(size));
    constexpr std::uint32_t gltfMark = 0x46546C67;
    constexpr std::uint32_t jsonMark = 0x4E4F534A;
    constexpr std::uint32_t binaryMark = 0x004E4942;
    appendWords(file, {gltfMark, 2, size, text.size(), jsonMark});
    appendTo(file, std::as_bytes(std::span(text)));
    if (!binary_.empty())
        appendWords(file, {binary_.size(), binaryMark});
    appendTo(file, binary_);
    return file;
}

void placeNode(Json& node, const io::GltfTransform& transform) {
    const auto& [at, turn, scale] = transform;
    node.erase("matrix");
    node["translation"] = {at.x, at.y, at.z};
    const auto unit = [](float part) { return detail::clamp(part, -1.0f, 1.0f); };  // Rounding may leave one beyond.
    node["rotation"] = {unit(turn.x), unit(turn.y), unit(turn.z), unit(turn.w)};
    node["scale"] = {scale.x, scale.y, scale.z};
}

}  // namespace keel::cli
