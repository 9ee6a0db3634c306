// Reading a soft body.
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

/// What `read(sheet)` gives, or zeros for a null or stale id.
template <class Read>
auto readSheet(const WorldCore* world, SoftBodyId id, Read&& read) -> decltype(read(std::declval<const Sheet&>())) {
    const Sheet* sheet = world != nullptr ? world->state.sheets.find(id) : nullptr;
    if (sheet == nullptr)
        return {};
    const FloatMode mode;
    return read(*sheet);
}

Double3 meanByMass(const Sheet& sheet, const Buffer<Node>& vectors) {
    Double3 sum{};
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node)
        sum += convert<double>(vectors[node].xyz) * double{sheet.fabric->areas[node]};
    return sum / double{sheet.fabric->area};
}

float enclosedVolume(const Sheet& sheet) {
    double sum = 0;
    for (const FabricTriangle& triangle : sheet.fabric->triangles) {
        const auto corner = [&](uint32_t i) { return convert<double>(sheet.positions[triangle.nodes[i]].xyz); };
        sum += dot(corner(0), cross(corner(1), corner(2)));
    }
    return static_cast<float>(sum / (sheet.fabric->volume < 0 ? -6 : 6));
}

}  // namespace

bool SoftBodyView::valid() const {
    return readSheet(world_, id_, [](const Sheet&) { return true; });
}

Pos3 SoftBodyView::origin() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return toApi(sheet.origin); });
}

std::span<const Vec3> SoftBodyView::positions() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return std::span<const Vec3>(sheet.vertexPositions); });
}

std::span<const Vec3> SoftBodyView::normals() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return std::span<const Vec3>(sheet.vertexNormals); });
}

std::span<const Vec3> SoftBodyView::velocities() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return std::span<const Vec3>(sheet.vertexVelocities); });
}

std::span<const uint32_t> SoftBodyView::indices() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return std::span<const uint32_t>(sheet.fabric->indices); });
}

float SoftBodyView::mass() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return sheet.mass(); });
}

Pos3 SoftBodyView::centerOfMass() const {
    return readSheet(world_, id_,
                     [](const Sheet& sheet) { return toApi(sheet.origin + meanByMass(sheet, sheet.positions)); });
}

Vec3 SoftBodyView::linearVelocity() const {
    return readSheet(world_, id_,
                     [](const Sheet& sheet) { return toApi(convert<float>(meanByMass(sheet, sheet.velocities))); });
}

float SoftBodyView::volume() const {
    return readSheet(world_, id_,
                     [](const Sheet& sheet) { return sheet.fabric->isClosed() ? enclosedVolume(sheet) : 0; });
}

Vec3 SoftBodyView::pinForce() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return toApi(sheet.pinForce); });
}

uint32_t SoftBodyView::substeps() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return sheet.substeps; });
}

Vec3 SoftBodyView::wind() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return sheet.settings.wind; });
}

uint64_t SoftBodyView::userData() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return sheet.settings.userData; });
}

bool SoftBodyView::awake() const {
    return readSheet(world_, id_, [](const Sheet& sheet) { return sheet.awake; });
}

}  // namespace keel
