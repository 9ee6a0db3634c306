#pragma once

#include "core/hash.hpp"

#include <keel/keel.hpp>

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

namespace keel::test {

/// Stirs together all that a game could see. It takes values field by field, since padding and layout vary.
class Digest {
public:
    std::uint64_t value() const { return value_; }

    template <class... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }

private:
    template <class Integer>
    requires std::is_integral_v<Integer>
    void addOne(Integer word) { value_ = detail::stir(value_, word); }

    template <class Tag>
    void addOne(Id<Tag> id) {
        add(id.index, id.generation);
    }

    template <class T>
    void addOne(const std::optional<T>& found) {
        add(found.has_value());
        if (found)
            add(*found);
    }

    template <class T>
    void addOne(std::span<const T> list) {
        add(list.size());
        for (const T& item : list)
            add(item);
    }

    void addOne(float value) { add(std::bit_cast<std::uint32_t>(value)); }
    void addOne(double value) { add(std::bit_cast<std::uint64_t>(value)); }
    void addOne(Vec3 v) { add(v.x, v.y, v.z); }
    void addOne(Pos3 p) { add(p.x, p.y, p.z); }

    void addOne(const Hit& h) { add(h.body, h.softBody, h.fraction, h.point, h.normal, h.part, h.triangle); }
    void addOne(const CastHit& h) { add(h.body, h.fraction, h.point, h.normal, h.depth); }
    void addOne(const Overlap& o) { add(o.body, o.depth, o.point, o.normal); }
    void addOne(const Closest& c) { add(c.body, c.distance, c.point, c.normal); }
    void addOne(const Contact& c) { add(c.a, c.b, c.point, c.normal, c.impulse); }
    void addOne(const WaterSurface& s) { add(s.point, s.normal, s.velocity, s.depth); }
    void addOne(const JointState& s) { add(s.offset, s.angle, s.swing, s.force, s.torque); }

    void addOne(const ContactEvent& e) { add(e.a, e.b); }
    void addOne(const SensorChange& e) { add(e.sensor, e.visitor, e.entered); }
    void addOne(const SoftSensorEvent& e) { add(e.sensor, e.visitor); }
    void addOne(const HitEvent& e) { add(e.a, e.b, e.point, e.normal, e.impulse, e.approachSpeed); }
    void addOne(const JointBreakEvent& e) { add(e.joint); }
    void addOne(const TearEvent& e) { add(e.softBody, e.point, e.splitCount); }
    void addOne(const VertexSplit& e) { add(e.vertex, e.from); }

    void addOne(const Events& e) {
        add(e.contactBegins, e.contactEnds, e.hits, e.sensorChanges, e.jointBreaks, e.moved, e.fellAsleep);
        add(e.outOfRange, e.tears, e.vertexSplits, e.softSensorEnters, e.softSensorExits);
    }

    void addOne(const StepInfo& info) {
        info.status.value();
        add(info.hash);
    }

    std::uint64_t value_ = 0;
};

}  // namespace keel::test
