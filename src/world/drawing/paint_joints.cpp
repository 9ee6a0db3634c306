// Drawing a joint from the rows of the general joint, so that every kind is covered alike.
#include "world/drawing/painters.hpp"

namespace keel::detail {
namespace {

constexpr Ink armInk{{170, 170, 170}, DrawLayer::Joints};
constexpr Ink anchorInk{{255, 255, 255}, DrawLayer::Joints};
constexpr Ink limitInk{{250, 200, 40}, DrawLayer::JointLimits};
constexpr Ink needleInk{{255, 90, 200}, DrawLayer::JointLimits};

bool isLimit(float end) { return abs(end) < unlimited; }

class JointPainter {
public:
    JointPainter(Canvas& canvas, const Bodies& bodies, const Joint& joint)
        : canvas_(canvas), joint_(joint), size_(canvas.options().markerSize), bodyA_(stanceOf(bodies, joint.a)),
          bodyB_(stanceOf(bodies, joint.b)), a_(bodyA_.within({toMatrix(joint.shape.frameA), joint.anchorA.xyz})),
          b_(bodyB_.within({toMatrix(joint.shape.frameB), joint.anchorB.xyz})),
          slide_(bodyA_.within({toMatrix(joint.shape.slideAxes), joint.anchorA.xyz})) {}

    void paintFrames(bool hasAxes) {
        if (joint_.a != none)
            canvas_.line(bodyA_.origin, a_.origin, armInk);
        canvas_.line(bodyB_.origin, b_.origin, armInk);
        canvas_.dot(b_.origin, anchorInk);
        if (joint_.layout.extraAngular == ExtraAngular::Gear) {
            canvas_.line(b_.origin, b_.origin + b_.axes.x * size_, anchorInk);
            if (joint_.a == none)
                return;
        }
        canvas_.dot(a_.origin, anchorInk);
        if (joint_.layout.extraLinear == ExtraLinear::Pulley) {
            canvas_.line(a_.origin, joint_.pulleyA, anchorInk);
            canvas_.line(joint_.pulleyA, joint_.pulleyB, anchorInk);
            canvas_.line(joint_.pulleyB, b_.origin, anchorInk);
        } else {
            canvas_.line(a_.origin, b_.origin, anchorInk);
        }
        if (hasAxes)
            canvas_.axes(a_, DrawLayer::Joints);
    }

    void paintLimits() {
        const JointLayout& layout = joint_.layout;
        for (uint32_t row = 0; row < firstAngularRow && layout.hasLinearAxes(); ++row) {
            if (isLimited(row))
                paintTravel(slide_.axes[row], joint_.laws[row]);
        }
        if (isLimited(firstAngularRow))
            paintTurn(joint_.laws[firstAngularRow], a_.axes.y, a_.axes.z, b_.axes.y);
        if (layout.angular == AngularRows::Cone) {
            paintCone(joint_.shape.coneY, joint_.shape.coneZ);
        } else {
            if (isLimited(firstAngularRow + 1))
                paintTurn(joint_.laws[firstAngularRow + 1], a_.axes.x, -a_.axes.z, b_.axes.x);
            if (isLimited(firstAngularRow + 2))
                paintTurn(joint_.laws[firstAngularRow + 2], a_.axes.x, a_.axes.y, b_.axes.x);
        }
        if (isLimited(extraLinearRow) && layout.extraLinear == ExtraLinear::Radius)
            paintRadius(joint_.laws[extraLinearRow]);
        for (const float angle : {joint_.laws[extraAngularRow].lower, joint_.laws[extraAngularRow].upper}) {
            if (isLimited(extraAngularRow) && angle > 0 && angle < pi)
                paintCone(angle, angle);
        }
    }

private:
    Stance stanceOf(const Bodies& bodies, uint32_t body) const {
        return body == none ? Stance{joint_.ground.center}
                            : Stance::of(interpolatedPoseOf(bodies, body, canvas_.options().fraction));
    }

    bool isLimited(uint32_t row) const {
        return joint_.layout.has(row) && !joint_.layout.isLocked(row) &&
               (isLimit(joint_.laws[row].lower) || isLimit(joint_.laws[row].upper));
    }

    /// A chain of lines through `pointAt(share)`, for shares from 0 to 1, as fine as suits a turn of `angle`.
    void paintCurve(double angle, auto&& pointAt) {
        const auto steps = static_cast<uint32_t>(canvas_.circle().segments() * angle / (2 * pi) + 0.999);
        for (uint32_t step = 0; step < steps; ++step)
            canvas_.line(pointAt(static_cast<double>(step) / steps), pointAt((step + 1.0) / steps), limitInk);
    }

    /// About A's anchor, from `zero` toward `quarter`, whose lengths are the radius.
    void paintArc(const Double3& zero, const Double3& quarter, double from, double to) {
        paintCurve(to - from, [&](double share) { return onArc(zero, quarter, from + (to - from) * share); });
    }

    Double3 onArc(const Double3& zero, const Double3& quarter, double angle) const {
        const SinCos turn = sinCos(angle);
        return a_.origin + zero * turn.cos + quarter * turn.sin;
    }

    /// The stretch of a line that B's anchor may be on, with a bar across each end.
    void paintTravel(const Double3& direction, const RowLaw<float>& law) {
        const double now = dot(direction, b_.origin - a_.origin);
        const double low = isLimit(law.lower) ? law.lower : min(now, double{law.upper}) - size_;
        const double high = isLimit(law.upper) ? law.upper : max(now, double{law.lower}) + size_;
        canvas_.line(a_.origin + direction * low, a_.origin + direction * high, limitInk);
        const Double3 bar = perpendicular(direction) * (size_ / 4);
        for (const float end : {law.lower, law.upper}) {
            const Double3 place = a_.origin + direction * double{end};
            if (isLimit(end))
                canvas_.line(place - bar, place + bar, limitInk);
        }
    }

    /// A sector, with a needle where B is. One of over a whole turn is drawn as one turn.
    void paintTurn(const RowLaw<float>& law, const Double3& zero, const Double3& quarter, const Double3& needle) {
        const double from = isLimit(law.lower) ? law.lower : law.upper - pi / 2;
        const double to = isLimit(law.upper) ? law.upper : law.lower + pi / 2;
        constexpr double farthest = 1e5;  // rad: what `sinCos` takes.
        if (max(abs(from), abs(to)) > farthest)
            return paintArc(zero * size_, quarter * size_, 0, 2 * pi);
        paintArc(zero * size_, quarter * size_, from, min(to, from + 2 * pi));
        for (const float end : {law.lower, law.upper}) {
            if (isLimit(end))
                canvas_.line(a_.origin, onArc(zero * size_, quarter * size_, end), limitInk);
        }
        paintNeedle(needle);
    }

    /// The directions that B's axis may point in, given the widest swings about A's Y and Z.
    void paintCone(double aboutY, double aboutZ) {
        const auto rimAt = [&](double share) {
            const SinCos round = sinCos(2 * pi * share);
            const Double3 toward = a_.axes.y * (aboutZ * round.sin) - a_.axes.z * (aboutY * round.cos);
            return onArc(a_.axes.x * size_, normalized(toward) * size_, length(toward));
        };
        paintCurve(2 * pi, rimAt);
        for (const double share : {0.0, 0.25, 0.5, 0.75})
            canvas_.line(a_.origin, rimAt(share), limitInk);
        paintNeedle(b_.axes.x);
    }

    /// A disc's rims are circles. Any other distance is marked along the line to B's anchor.
    void paintRadius(const RowLaw<float>& law) {
        Double3 axes[3] = {};
        uint32_t count = 0;
        Double3 gap{};
        for (uint32_t axis = 0; axis < 3; ++axis) {
            if ((joint_.layout.radiusAxes >> axis & 1) != 0) {
                axes[count++] = slide_.axes[axis];
                gap += slide_.axes[axis] * dot(slide_.axes[axis], b_.origin - a_.origin);
            }
        }
        if (count != 2)
            return paintTravel(normalizedOr(gap, slide_.axes.x), law);
        for (const float radius : {law.lower, law.upper}) {
            if (isLimit(radius))
                paintArc(axes[0] * double{radius}, axes[1] * double{radius}, 0, 2 * pi);
        }
    }

    void paintNeedle(const Double3& direction) {
        canvas_.line(a_.origin, a_.origin + direction * (1.25 * size_), needleInk);
    }

    Canvas& canvas_;
    const Joint& joint_;
    const double size_;
    const Stance bodyA_, bodyB_;
    const Stance a_, b_;  ///< The joint's frames.
    const Stance slide_;  ///< At A's anchor, along the linear coordinates.
};

}  // namespace

void paintJoint(Canvas& canvas, const RigidState& rigid, uint32_t slot) {
    const Joint& joint = rigid.joints.joints[slot];
    const Pool<BodyInfo>& info = rigid.bodies.info;
    const bool hasA = joint.a != none;
    if (!info[joint.b].enabled || (hasA && !info[joint.a].enabled))
        return;
    if (!canvas.sees(info[joint.b].filter) && !(hasA && canvas.sees(info[joint.a].filter)))
        return;
    JointPainter painter(canvas, rigid.bodies, joint);
    const JointDef& def = rigid.joints.definitions[slot];
    if (canvas.options().joints)
        painter.paintFrames(!std::holds_alternative<DistanceJoint>(def) && !std::holds_alternative<PulleyJoint>(def));
    if (canvas.options().jointLimits)
        painter.paintLimits();
}

}  // namespace keel::detail
