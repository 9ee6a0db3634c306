// What locks and inertia make of a motion, for one body or for lanes of them.
#pragma once

#include "math/lanes.hpp"

namespace keel::detail {

/// `v` along the axes that are not locked.
template <class F>
KEEL_INLINE Vector3<F> whereFree(const Vector3<F>& v, const Vector3<F>& inverseMass) {
    return {select(inverseMass.x > F(0), v.x, F(0)), select(inverseMass.y > F(0), v.y, F(0)),
            select(inverseMass.z > F(0), v.z, F(0))};
}

/// Twice the energy of a spin, J, where the principal axes are `axes`. Infinite moments count for nothing.
template <class F>
KEEL_INLINE F twiceSpinEnergy(const Quaternion<F>& axes, const Vector3<F>& inverseMoments, const Vector3<F>& spin) {
    const Vector3<F> own = unrotate(axes, spin);
    const Vector3<F> safe = max(inverseMoments, splat(F(1e-30f)));
    const Vector3<F> parts =
        whereFree<F>({squared(own.x) / safe.x, squared(own.y) / safe.y, squared(own.z) / safe.z}, inverseMoments);
    return parts.x + parts.y + parts.z;
}

/// Holds a body still about one world axis, whose column of the inverse inertia `w` is `column`. The lock supplies
/// whatever torque that takes, which leaves the Schur complement.
template <class F>
KEEL_INLINE Symmetric3<F> lockAxis(const Symmetric3<F>& w, const Vector3<F>& column, F pivot, F free) {
    const Vector3<F> scaled = column * select(both(free == F(0), pivot > F(0)), F(-1) / pivot, F(0));
    return w + Symmetric3<F>{scaled.x * column.x, scaled.y * column.y, scaled.z * column.z,
                             scaled.x * column.y, scaled.x * column.z, scaled.y * column.z};
}

/// In the world's frame. `axes` are the principal axes there, and `free` is 1 for each world axis that is not locked.
template <class F>
KEEL_INLINE Symmetric3<F> worldInverseInertia(const Quaternion<F>& axes, const Vector3<F>& inverseMoments,
                                              const Vector3<F>& free) {
    Symmetric3<F> w = fromPrincipal(toMatrix(axes), inverseMoments);
    if (laneBits(minComponent(free) == F(0)) == 0)
        return w;
    w = lockAxis(w, {w.xx, w.xy, w.xz}, w.xx, free.x);
    w = lockAxis(w, {w.xy, w.yy, w.yz}, w.yy, free.y);
    w = lockAxis(w, {w.xz, w.yz, w.zz}, w.zz, free.z);
    return {w.xx * free.x,          w.yy * free.y,          w.zz * free.z,
            w.xy * free.x * free.y, w.xz * free.x * free.z, w.yz * free.y * free.z};
}

/// The inverse inertia `w` of a body that is given `more` kg m² about every axis. That is first cut to what floats can
/// invert.
template <class F>
KEEL_INLINE Symmetric3<F> withAddedInertia(const Symmetric3<F>& w, F& more) {
    more = min(more, F(1e5f) / max(w.xx + w.yy + w.zz, F(1e-30f)));
    const Symmetric3<F> share = inverse(w * more + Symmetric3<F>{F(1), F(1), F(1), F(0), F(0), F(0)});
    const Vector3<F> x = share * Vector3<F>{w.xx, w.xy, w.xz};
    const Vector3<F> y = share * Vector3<F>{w.xy, w.yy, w.yz};
    return {x.x, y.y, (share * Vector3<F>{w.xz, w.yz, w.zz}).z, x.y, x.z, y.z};
}

}  // namespace keel::detail
