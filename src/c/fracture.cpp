#include "c/call.hpp"

#include <vector>

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(FractureOptions)

namespace {

template <class Shape>
KeelStatus fractureInto(const Shape* shape, const KeelFractureOptions* options, const List<KeelPiece>& pieces,
                        KeelStorage** storage, KeelError* error) {
    const auto cut = [&](const auto& native, const FractureOptions& how) -> Result<std::vector<Piece>> {
        KEEL_TRY(checkCapacity(nullptr, pieces.capacity, how.count, "pieces"));
        return fracture(native, how);
    };
    return callFor(stored(pieces, storage), error, cut, shape, orDefault(options));
}

}  // namespace

KeelStatus keelFractureBox(const KeelBox* box, const KeelFractureOptions* options, KeelPiece* pieces, size_t pieceSize,
                           size_t capacity, size_t* count, KeelStorage** storage, KeelError* error) {
    return fractureInto(box, options, {pieces, pieceSize, capacity, count}, storage, error);
}

KeelStatus keelFractureHull(const KeelHull* hull, const KeelFractureOptions* options, KeelPiece* pieces,
                            size_t pieceSize, size_t capacity, size_t* count, KeelStorage** storage, KeelError* error) {
    return fractureInto(hull, options, {pieces, pieceSize, capacity, count}, storage, error);
}

KeelStatus keelFractureGeometry(const KeelGeometry* geometry, const KeelFractureOptions* options, KeelPiece* pieces,
                                size_t pieceSize, size_t capacity, size_t* count, KeelStorage** storage,
                                KeelError* error) {
    return fractureInto(geometry, options, {pieces, pieceSize, capacity, count}, storage, error);
}

KeelStatus keelWorldShatter(KeelWorld* world, KeelBodyId id, const KeelFractureOptions* options, KeelBodyId* pieces,
                            size_t capacity, size_t* count, KeelError* error) {
    const auto shatter = [&](World* native, BodyId body, const FractureOptions& how) -> Result<std::vector<BodyId>> {
        if (capacity != 0)
            KEEL_TRY(checkCapacity(native, capacity, how.count, "pieces"));
        return native->shatter(body, how);
    };
    return callFor(idList(pieces, capacity, count), error, shatter, world, id, orDefault(options));
}
