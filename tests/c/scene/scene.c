// Joints, water, a flag, and a block that is shattered three times from one snapshot, through the C API.
#include <keel/keel.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// With this as the world's error callback, no call on the world needs a check of its own.
static void quit(void* context, const KeelError* error) {
    (void)context;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

static KeelBodyDef bodyAt(KeelBodyType type, double x, double y, double z) {
    KeelBodyDef def;
    keelInitBodyDef(&def, sizeof def);
    def.type = type;
    def.position = (KeelPos3){x, y, z};
    return def;
}

static KeelBodyId addBox(KeelWorld* world, KeelVec3 halfExtents, KeelBodyDef def) {
    KeelBox box;
    keelInitBox(&box, sizeof box);
    box.halfExtents = halfExtents;
    keelWorldAddBox(world, &box, &def.shape, NULL);

    KeelBodyId id;
    keelWorldAddBody(world, &def, &id, NULL);
    return id;
}

static void addPool(KeelWorld* world) {
    KeelBodyDef pool = bodyAt(KEEL_BODY_STATIC, -6, 1, 0);
    pool.fluid.set = true;
    pool.fluid.value.waves[0].amplitude = 0.1f;
    pool.fluid.value.waves[0].wavelength = 4;
    addBox(world, (KeelVec3){2, 1, 2}, pool);

    KeelBodyDef raft = bodyAt(KEEL_BODY_DYNAMIC, -6, 2.5, 0);
    raft.density = 400;
    addBox(world, (KeelVec3){0.5f, 0.25f, 0.5f}, raft);
}

static void addCarousel(KeelWorld* world) {
    const KeelBodyId arm = addBox(world, (KeelVec3){1, 0.1f, 0.1f}, bodyAt(KEEL_BODY_DYNAMIC, 5, 3, 0));
    const KeelBodyId bob = addBox(world, (KeelVec3){0.2f, 0.2f, 0.2f}, bodyAt(KEEL_BODY_DYNAMIC, 6, 2, 0));

    KeelHingeJoint hinge;
    keelInitHingeJoint(&hinge, sizeof hinge);
    hinge.b = arm;
    hinge.anchor = (KeelPos3){4, 3, 0};
    hinge.motor = (KeelMotor){.speed = 2, .maxForce = 500};
    keelWorldAddHingeJoint(world, &hinge, NULL, NULL);

    KeelBallJoint ball;
    keelInitBallJoint(&ball, sizeof ball);
    ball.a = arm;
    ball.b = bob;
    ball.anchor = (KeelPos3){1, 0, 0};
    ball.cone = (KeelOptionalFloat){true, 0.5f};
    keelWorldAddBallJoint(world, &ball, NULL, NULL);
}

static void addFlag(KeelWorld* world) {
    KeelSoftGrid grid;
    keelInitSoftGrid(&grid, sizeof grid);
    grid.columns = grid.rows = 8;
    KeelSoftMesh sheet;
    KeelStorage* storage;
    KeelError error;
    if (keelMakeGridMesh(&grid, &sheet, sizeof sheet, &storage, &error) != KEEL_OK)
        quit(NULL, &error);

    const uint32_t corners[] = {0, 7};
    KeelSoftBodyDef flag;
    keelInitSoftBodyDef(&flag, sizeof flag);
    flag.vertices = sheet.vertices;
    flag.indices = sheet.indices;
    flag.position = (KeelPos3){0, 3, 5};
    flag.pinned = (KeelUint32Array){corners, 2};
    flag.wind = (KeelVec3){2, 0, 3};
    keelWorldAddSoftBody(world, &flag, NULL, NULL);
    keelStorageFree(storage);
}

// Returns the block that is to be shattered.
static KeelBodyId build(KeelWorld* world) {
    addBox(world, (KeelVec3){20, 0.5f, 20}, bodyAt(KEEL_BODY_STATIC, 0, -0.5, 0));
    addPool(world);
    addCarousel(world);
    addFlag(world);
    KeelBodyDef block = bodyAt(KEEL_BODY_DYNAMIC, 0, 2, 0);
    block.rotation = keelAxisAngle((KeelVec3){1, 0, 1}, 0.4f);
    return addBox(world, (KeelVec3){0.5f, 0.5f, 0.5f}, block);
}

static void runAndPrint(KeelWorld* world, int steps) {
    KeelStepInfo info = {0};
    for (int i = 0; i < steps; ++i)
        keelWorldStep(world, &info, sizeof info, NULL);
    printf("step %" PRIu64 ": %" PRIu32 " bodies, hash %016" PRIx64 "\n", info.index, keelWorldBodyCount(world),
           info.hash);
}

int main(void) {
    KeelWorldDef def;
    keelInitWorldDef(&def, sizeof def);
    def.onError.report = quit;
    KeelWorld* world;
    keelWorldCreate(&def, &world, NULL);
    const KeelBodyId block = build(world);
    runAndPrint(world, 20);

    KeelSnapshot* whole;
    KeelError error;
    if (keelSnapshotCreate(NULL, &whole, &error) != KEEL_OK)
        quit(NULL, &error);
    keelWorldSnapshot(world, whole, NULL);

    const uint64_t seeds[] = {1, 2, 1};
    for (int i = 0; i < 3; ++i) {
        KeelFractureOptions options;
        keelInitFractureOptions(&options, sizeof options);
        options.count = 6;
        options.seed = seeds[i];
        keelWorldRestore(world, whole, NULL);
        keelWorldShatter(world, block, &options, NULL, 0, NULL, NULL);
        runAndPrint(world, 40);
    }

    keelSnapshotDestroy(whole);
    keelWorldDestroy(world);
    return EXIT_SUCCESS;
}
