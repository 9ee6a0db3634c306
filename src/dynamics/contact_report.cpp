#include "dynamics/contact_report.hpp"

#include "dynamics/tuning.hpp"

namespace keel::detail {
namespace {

uint32_t partInDefinition(const Shape& shape, uint32_t part) {
    // A shape that has been replaced since the last step may have fewer parts.
    if (shape.type != ShapeType::Compound || part >= shape.as<CompoundShape>().parts.size())
        return noIndex;
    return shape.as<CompoundShape>().parts[part].source;
}

}  // namespace

Contact reportContact(const Bodies& bodies, const Pair& pair, const PatchState& patch, const Placement& a,
                      const Placement& b) {
    const Float3 normal = rotate(a.rotation, patch.normal);
    Contact contact{.a = bodies.idOf(pair.a),
                    .b = bodies.idOf(pair.b),
                    .normal = toApi(normal),
                    .separation = huge,
                    .impulse = patch.stepImpulse,
                    .approachSpeed = patch.approachSpeed,
                    .partA = partInDefinition(*bodies.extents[pair.a].shape, patch.partA),
                    .partB = partInDefinition(*bodies.extents[pair.b].shape, patch.partB),
                    .touching = pair.touching,
                    .pointCount = static_cast<uint32_t>(patch.pointCount)};

    const float height = dot(normal, convert<float>(b.center - a.center));
    Float3 arms[maxManifoldPoints];  // From B's centre to A's surface.
    for (uint32_t i = 0; i < contact.pointCount; ++i) {
        const Float3 anchor = rotate(b.rotation, patch.points[i].anchor);
        const float separation = (height - patch.points[i].level) + dot(normal, anchor);
        arms[i] = anchor - normal * (patch.radius + separation);
        contact.points[i] = {toApi(b.center + convert<double>(arms[i])), separation};
        contact.separation = min(contact.separation, separation);
    }

    Float3 sum{};
    float weights = 0;
    for (uint32_t i = 0; i < contact.pointCount; ++i) {
        const float weight = max(1 - (contact.points[i].separation - contact.separation) / tuning::partGap, 0.0f);
        sum += arms[i] * weight;
        weights += weight;
    }
    contact.point = toApi(b.center + convert<double>(sum / weights));
    return contact;
}

Contact reversed(const Contact& contact) {
    const Float3 normal = fromApi(contact.normal);
    const auto across = [&](const Pos3& point, float separation) {
        return toApi(fromApi(point) + convert<double>(normal * separation));
    };
    Contact other = contact;
    std::swap(other.a, other.b);
    std::swap(other.partA, other.partB);
    other.normal = toApi(-normal);
    other.point = across(contact.point, contact.separation);
    for (uint32_t i = 0; i < contact.pointCount; ++i)
        other.points[i].position = across(contact.points[i].position, contact.points[i].separation);
    return other;
}

}  // namespace keel::detail
