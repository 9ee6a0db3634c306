// The types that differ between C and C++ by more than their fields' types, and the constants.
#include "c/mappings.hpp"
#include "c/to_c.hpp"

#include <keel/limits.hpp>

#include <cstring>
#include <variant>

namespace keel::c {

static_assert(KEEL_NO_INDEX == noIndex && KEEL_USE_BODY_MATERIAL == HeightfieldPatch::bodyMaterial);
static_assert(KEEL_EVERY_STEP == HashLog::everyStep);
static_assert(KEEL_MAX_COORDINATE == limits::maxCoordinate);
static_assert(KEEL_MIN_SHAPE_SIZE == limits::minShapeSize && KEEL_MAX_SHAPE_SIZE == limits::maxShapeSize);
static_assert(KEEL_MAX_SPEED == limits::maxSpeed && KEEL_MAX_ANGULAR_SPEED == limits::maxAngularSpeed);
static_assert(KEEL_MIN_MASS == limits::minMass && KEEL_MAX_MASS == limits::maxMass);
static_assert(KEEL_MAX_HULL_POINTS == limits::maxHullPoints && KEEL_MAX_HULL_VERTICES == limits::maxHullVertices);
static_assert(KEEL_MAX_MESH_VERTICES == limits::maxMeshVertices && KEEL_MAX_MESH_TRIANGLES == limits::maxMeshTriangles);
static_assert(KEEL_MAX_MATERIALS == limits::maxMaterials && KEEL_MAX_COMPOUND_PARTS == limits::maxCompoundParts);
static_assert(KEEL_MAX_BODIES == limits::maxBodies && KEEL_MAX_THREADS == limits::maxThreads);
static_assert(KEEL_MAX_SUBSTEPS == limits::maxSubsteps && KEEL_MAX_WAVES == limits::maxWaves);
static_assert(KEEL_MAX_SOFT_VERTICES == limits::maxSoftVertices);
static_assert(KEEL_MAX_PIECES == limits::maxPieces && KEEL_MIN_PIECE_SIZE == limits::minPieceSize);

namespace {

void relayError(void* context, const Error& error) {
    const auto& callback = *static_cast<const KeelErrorCallback*>(context);
    const auto inC = asC<KeelError>(error);
    callback.report(callback.context, &inC);
}

bool relayFilter(void* context, const NearPair& pair) {
    const auto& hooks = *static_cast<const KeelContactHooks*>(context);
    const auto inC = asC<KeelNearPair>(pair);
    return hooks.filter(hooks.context, &inC) != 0;
}

void relayEdit(void* context, const Contact& contact, ContactEdit& edit) {
    const auto& hooks = *static_cast<const KeelContactHooks*>(context);
    const auto contactInC = asC<KeelContact>(contact);
    auto editInC = asC<KeelContactEdit>(edit);
    hooks.edit(hooks.context, &contactInC, &editInC);
    Reader reader;
    fromC(reader, editInC, edit);
}

bool relayAccept(void* context, BodyId body) {
    const auto& acceptor = *static_cast<const Acceptor*>(context);
    return acceptor.accept(acceptor.context, asC<KeelBodyId>(body)) != 0;
}

/// Such a hook would never be called. The usual cause is a struct that began as zeros.
Status checkHookMask(const char* hook, bool isSet, std::uint64_t mask) {
    if (!isSet || mask != 0)
        return {};
    return detail::makeError(ErrorCode::InvalidArgument,
                             "KeelContactHooks.{} is set, but {}Mask is 0, so it would never be called; start from "
                             "keelDefaultContactHooks(), or give a mask",
                             hook, hook);
}

constexpr Field queryShapeType{.name = "type"};
constexpr Layout queryShapeLayout{.name = "KeelQueryShape"};

}  // namespace

void fromC(Reader& reader, const KeelErrorCallback& given, ErrorCallback& native) {
    reader.checkReserved(Mapping<KeelErrorCallback>::layout, given.reserved, sizeof given.reserved);
    reader.onError = given;
    auto& [report, context] = native;
    report = given.report != nullptr ? relayError : nullptr;
    context = &reader.onError;
}

void toC(Writer&, const ErrorCallback& native, KeelErrorCallback& out) {
    if (native.report == relayError)
        out = *static_cast<const KeelErrorCallback*>(native.context);
}

void fromC(Reader& reader, const KeelContactHooks& given, ContactHooks& native) {
    reader.checkReserved(Mapping<KeelContactHooks>::layout, given.reserved, sizeof given.reserved);
    reader.check(checkHookMask("filter", given.filter != nullptr, given.filterMask));
    reader.check(checkHookMask("edit", given.edit != nullptr, given.editMask));
    reader.contactHooks = given;
    auto& [filter, edit, context, filterMask, editMask] = native;
    filter = given.filter != nullptr ? relayFilter : nullptr;
    edit = given.edit != nullptr ? relayEdit : nullptr;
    context = &reader.contactHooks;
    filterMask = given.filterMask;
    editMask = given.editMask;
}

// They are the defaults, or relays from `fromC`.
void toC(Writer&, const ContactHooks& native, KeelContactHooks& out) {
    if (native.context != nullptr)
        out = *static_cast<const KeelContactHooks*>(native.context);
    out.filterMask = native.filterMask;
    out.editMask = native.editMask;
}

void fromC(Reader& reader, const KeelQueryFilter& given, QueryFilter& native) {
    reader.checkReserved(Mapping<KeelQueryFilter>::layout, given.reserved, sizeof given.reserved);
    auto& [mask, ignore, sensors, softBodies, accept, context] = native;
    mask = given.mask;
    ignore = asNative(given.ignore);
    sensors = given.sensors != 0;
    softBodies = given.softBodies != 0;
    accept = given.accept != nullptr ? relayAccept : nullptr;
    context = given.accept != nullptr ? reader.keep({given.accept, given.context}) : nullptr;
}

// Only the default is ever written, and it has no `accept`.
void toC(Writer& writer, const QueryFilter& native, KeelQueryFilter& out) {
    out.mask = native.mask;
    toC(writer, native.ignore, out.ignore);
    toC(writer, native.sensors, out.sensors);
    toC(writer, native.softBodies, out.softBodies);
}

void fromC(Reader& reader, const KeelQueryShape& given, QueryShape& native) {
    static_assert(std::variant_size_v<QueryShape> == KEEL_QUERY_SHAPE_ID + 1);
    const auto& [type, radius, halfHeight, halfExtents, geometry, id, reserved] = given;
    reader.checkReserved(queryShapeLayout, reserved, sizeof given.reserved);
    reader.enter(queryShapeLayout, queryShapeType);
    reader.checkEnum(type <= KEEL_QUERY_SHAPE_ID, type, "KeelQueryShapeType");
    if (type == KEEL_QUERY_SPHERE)
        native = Sphere{radius};
    else if (type == KEEL_QUERY_BOX)
        native = Box{asNative(halfExtents)};
    else if (type == KEEL_QUERY_CAPSULE)
        native = Capsule{radius, halfHeight};
    else if (type == KEEL_QUERY_CYLINDER)
        native = Cylinder{radius, halfHeight};
    else if (type == KEEL_QUERY_GEOMETRY)
        native = share(geometry);
    else
        native = asNative(id);
}

// Only the default is ever written. It has every primitive's sizes, so that changing its type alone gives a sound one.
void toC(Writer&, const QueryShape&, KeelQueryShape& out) {
    out.type = KEEL_QUERY_SPHERE;
    out.radius = Sphere{}.radius;
    out.halfHeight = Capsule{}.halfHeight;
    out.halfExtents = asC<KeelVec3>(Box{}.halfExtents);
}

static_assert(std::is_trivially_copyable_v<detail::CharacterKept> &&
              sizeof(detail::CharacterKept) <= sizeof(KeelCharacterKept));

void fromC(Reader&, const KeelCharacterKept& given, detail::CharacterKept& native) {
    std::memcpy(static_cast<void*>(&native), &given, sizeof native);
}

void toC(Writer&, const detail::CharacterKept& native, KeelCharacterKept& out) {
    std::memcpy(&out, &native, sizeof native);
}

}  // namespace keel::c
