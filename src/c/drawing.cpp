#include "c/call.hpp"

#include <span>

using namespace keel;
using namespace keel::c;

namespace keel::c {

/// A `KeelDebugDraw` of any release, as this release has it.
struct DrawRelay {
    decltype(KeelDebugDraw::line) line = nullptr;
    decltype(KeelDebugDraw::point) point = nullptr;
    decltype(KeelDebugDraw::triangle) triangle = nullptr;
    decltype(KeelDebugDraw::shape) shape = nullptr;
    void* context = nullptr;
};

KEEL_MAP_DEFINITION(KeelDebugDraw, DrawRelay, line, point, triangle, shape, context);

}  // namespace keel::c

namespace {

template <class C, auto function>
void relayDrawing(void* context, const NativeOf<C>& item) {
    const auto& relay = *static_cast<const DrawRelay*>(context);
    Listener<C>{relay.*function, relay.context}(item);
}

Status drawThrough(const World* world, DrawRelay& relay, const DrawOptions& options) {
    DebugDraw renderer;
    auto& [line, point, triangle, shape, context] = renderer;
    line = relay.line != nullptr ? relayDrawing<KeelDrawLine, &DrawRelay::line> : nullptr;
    point = relay.point != nullptr ? relayDrawing<KeelDrawPoint, &DrawRelay::point> : nullptr;
    triangle = relay.triangle != nullptr ? relayDrawing<KeelDrawTriangle, &DrawRelay::triangle> : nullptr;
    shape = relay.shape != nullptr ? relayDrawing<KeelDrawShape, &DrawRelay::shape> : nullptr;
    context = &relay;
    return world->draw(renderer, options);
}

}  // namespace

KEEL_DEFINE_INIT(TriangulateOptions)
KEEL_DEFINE_INIT(DebugDraw)
KEEL_DEFINE_INIT(DrawOptions)

KeelStatus keelTriangulate(const KeelGeometry* geometry, const KeelTriangulateOptions* options, KeelTriangleMesh* mesh,
                           size_t meshSize, KeelStorage** storage, KeelError* error) {
    return callFor(stored(into(mesh, meshSize), storage), error, triangulate, geometry, orDefault(options));
}

KeelStatus keelWorldTakeMovedPoses(KeelWorld* world, float fraction, KeelMovedPose* poses, size_t poseSize,
                                   size_t capacity, size_t* count, KeelError* error) {
    const auto takePoses = [&](World* native) -> Result<std::span<const MovedPose>> {
        KEEL_TRY(checkCapacity(native, capacity, native->bodyCount(), "poses"));
        return native->takeMovedPoses(fraction);
    };
    return callFor(List<KeelMovedPose>{poses, poseSize, capacity, count}, error, takePoses, world);
}

KeelStatus keelWorldDraw(const KeelWorld* world, const KeelDebugDraw* renderer, const KeelDrawOptions* options,
                         KeelError* error) {
    return call(error, drawThrough, world, renderer, orDefault(options));
}
