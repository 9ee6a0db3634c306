// A vertex that is tied on a long arm may have far more inertia about its body than the body has. Joints and contacts
// would then spin the body as if it were free, and the tie would turn that into energy. So for a step the body is given
// a share of the vertex's inertia.
#pragma once

#include "dynamics/bodies.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

class TieBallast {
public:
    explicit TieBallast(const Allocator& allocator) : unballasted_(allocator) {}

    [[nodiscard]] bool reserve(std::span<Sheet* const> sheets);
    void add(std::span<Sheet* const> sheets, Bodies& bodies);
    void drop(Bodies& bodies);

private:
    struct Unballasted {
        uint32_t body;
        Float3 inverseInertia;
    };

    void add(const Sheet& sheet, const Tie& tie, Bodies& bodies);

    Buffer<Unballasted> unballasted_;
};

}  // namespace keel::detail
