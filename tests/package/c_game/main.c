// Drops a 1 m cube on another, and succeeds if it rests at 0.5 m.
#include <keel/keel.h>

#include <stdio.h>

int main(void) {
    KeelWorld* world = NULL;
    KeelBox box;
    KeelBodyDef def;
    KeelBodyId cube;
    keelInitBox(&box, sizeof box);
    keelInitBodyDef(&def, sizeof def);
    if (keelWorldCreate(NULL, &world, NULL) != KEEL_OK)
        return 1;

    keelWorldAddBox(world, &box, &def.shape, NULL);
    def.position.y = 2;
    keelWorldAddBody(world, &def, &cube, NULL);
    def.type = KEEL_BODY_STATIC;
    def.position.y = -0.5;
    keelWorldAddBody(world, &def, NULL, NULL);
    for (int step = 0; step < 180; ++step)
        keelWorldStep(world, NULL, 0, NULL);

    const double height = keelBodyPosition(world, cube).y;
    keelWorldDestroy(world);
    printf("the cube rests at %.3f m\n", height);
    return height > 0.49 && height < 0.51 ? 0 : 1;
}
