// A convex shape in steady motion, and how far it can go before it meets a still one.
#pragma once

#include "collision/convex.hpp"
#include "collision/sweep.hpp"

namespace keel::detail {

/// A `Sweep` with its end worked out, in a form that changes frames cheaply.
struct Motion {
    Float3 localPivot;
    Float3 start;
    Float3 translation;
    Float3 turn;
    Float3x3 startRotation;
    Float3x3 endRotation;

    static Motion of(const Sweep& sweep);

    /// The motion of a part that `place` puts within the moving shape.
    Motion ofPart(const Transform& place) const;
    /// The same motion, in the frame that `place` puts within the obstacle's.
    Motion seenFrom(const Transform& place) const;

    Float3x3 rotationAt(float fraction) const;
    Transform poseAt(float fraction) const;

    /// A box in straight motion that always holds `shape` less its outer `inset` metres.
    BoxPath pathOf(const Shape& shape, float inset) const;
};

/// Conservative advancement (Mirtich, 1996), with a bound of second order. A turning point strays from a straight path
/// by no more than a known parabola, so the gaps to a plane at two times bound the gap between them. A shape that
/// slides or rolls along a surface is cleared in a step or two.
class MovingConvex {
public:
    enum class Outcome : uint8_t {
        Miss,
        Hit,
        Undecided,  ///< It touched at the start, or it skims the obstacle too closely to tell.
    };

    /// A gap of `tolerance` metres or less counts as touching. Borrows `motion`.
    MovingConvex(const Convex& convex, const Motion& motion, float tolerance);

    bool touches(float gap) const { return gap <= tolerance_; }
    /// How far it lets other shapes into its core, as a shrunken hull does.
    float softness() const { return max(-convex_.radius, 0.0f); }
    float startDistance(const Convex& obstacle) const;
    /// How far it is above the plane through `point`.
    float gapAt(const Float3& normal, const Float3& point, float fraction) const;
    /// A fraction up to which it stays above a plane that it is `gap` above at `from`; `huge` if it stays so to the
    /// end.
    float clearUntil(const Float3& normal, float gap, float from) const;
    /// Replaces `first` on an earlier hit. It is known to be clear until `from`.
    Outcome advance(const Convex& obstacle, float from, SweepHit& first) const;

private:
    float heightAt(const Float3& normal, float fraction) const;

    Convex convex_;
    const Motion& motion_;
    float tolerance_;
    float lever_;  ///< m: no point of the core is further from the pivot.
};

}  // namespace keel::detail
