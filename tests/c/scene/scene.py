"""The scene of scene.c, through ctypes. Usage: python3 scene.py PATH/TO/libkeel_c.so

A binding need declare a definition or a result only as far as the last field that it uses: Keel takes it for one from
an earlier release, and gives the rest their defaults. A struct that lies inside another must be whole.
"""
import ctypes
import sys
from ctypes import POINTER, byref, c_char, c_double, c_float, c_size_t, c_uint8, c_uint32, c_uint64, c_void_p, sizeof

library = ctypes.CDLL(sys.argv[1])
library.keelWorldBodyCount.restype = c_uint32


def struct(**fields):
    return type("Struct", (ctypes.Structure,), {"_fields_": list(fields.items())})


def optional(value):
    return struct(set=c_uint8, value=value)


def array(item):
    return struct(data=POINTER(item), count=c_size_t)


Error = struct(code=c_uint32, message=c_char * 252)
Id = struct(index=c_uint32, generation=c_uint32)
Vec3 = struct(x=c_float, y=c_float, z=c_float)
Pos3 = struct(x=c_double, y=c_double, z=c_double)
Quat = struct(x=c_float, y=c_float, z=c_float, w=c_float)
Range = struct(min=c_float, max=c_float)
Vec3Array = array(Vec3)
Uint32Array = array(c_uint32)

Material = struct(friction=c_float, restitution=c_float, rollingResistance=c_float, surfaceVelocity=Vec3,
                  staticFriction=optional(c_float), frictionCombine=c_uint32, restitutionCombine=c_uint32,
                  reserved=c_uint64 * 4)
Wave = struct(amplitude=c_float, wavelength=c_float, direction=Vec3, phase=c_float, speed=optional(c_float),
              reserved=c_uint64 * 2)
Fluid = struct(density=c_float, flow=Vec3, damping=c_float, drag=c_float, waves=Wave * 8, reserved=c_uint64 * 8)
Spring = struct(frequency=c_float, dampingRatio=c_float, stiffness=c_float, damping=c_float, reserved=c_uint64 * 2)
Motor = struct(speed=c_float, maxForce=c_float, reserved=c_uint64 * 2)

StepInfo = struct(index=c_uint64, hash=c_uint64)
SoftMesh = struct(vertices=Vec3Array, indices=Uint32Array)
DEFINITIONS = {
    "Box": dict(halfExtents=Vec3),
    "BodyDef": dict(type=c_uint32, shape=Id, position=Pos3, rotation=Quat, linearVelocity=Vec3, angularVelocity=Vec3,
                    density=c_float, material=Material, linearDamping=c_float, angularDamping=c_float, sensor=c_uint8,
                    fluid=optional(Fluid)),
    "HingeJoint": dict(a=Id, b=Id, anchor=Pos3, axis=Vec3, limits=optional(Range), spring=Spring, motor=Motor),
    "BallJoint": dict(a=Id, b=Id, anchor=Pos3, axis=Vec3, cone=optional(c_float), twist=optional(Range)),
    "SoftGrid": dict(columns=c_uint32, rows=c_uint32),
    "SoftBodyDef": dict(vertices=Vec3Array, indices=Uint32Array, position=Pos3, rotation=Quat, linearVelocity=Vec3,
                        density=c_float, thickness=c_float, pinned=Uint32Array, attachments=array(c_void_p), wind=Vec3,
                        pressure=c_float),
    "FractureOptions": dict(count=c_uint32, seed=c_uint64),
}
BODY_STATIC = 1

library.keelAxisAngle.argtypes = [Vec3, c_float]
library.keelAxisAngle.restype = Quat


def size(value):
    return c_size_t(sizeof(value))


def define(name, **values):
    """A definition with Keel's defaults, and then these values."""
    definition = struct(structSize=c_uint32, **DEFINITIONS[name])()
    if library["keelInit" + name](byref(definition), size(definition)) != 0:
        raise TypeError(f"{name} is not declared as it is in keel.h")
    for field, value in values.items():
        setattr(definition, field, value)
    return definition


def call(name, *arguments):
    error = Error()
    if library["keel" + name](*arguments, byref(error)) != 0:
        raise RuntimeError(error.message.decode())


def add(world, kind, definition):
    made = Id()
    call("WorldAdd" + kind, world, byref(definition), byref(made))
    return made


def add_box(world, half_extents, body):
    body.shape = add(world, "Box", define("Box", halfExtents=half_extents))
    return add(world, "Body", body)


def add_pool(world):
    pool = define("BodyDef", type=BODY_STATIC, position=(-6, 1, 0))
    pool.fluid.set = True
    pool.fluid.value.waves[0].amplitude = 0.1
    pool.fluid.value.waves[0].wavelength = 4
    add_box(world, (2, 1, 2), pool)
    add_box(world, (0.5, 0.25, 0.5), define("BodyDef", position=(-6, 2.5, 0), density=400))


def add_carousel(world):
    arm = add_box(world, (1, 0.1, 0.1), define("BodyDef", position=(5, 3, 0)))
    bob = add_box(world, (0.2, 0.2, 0.2), define("BodyDef", position=(6, 2, 0)))
    add(world, "HingeJoint", define("HingeJoint", b=arm, anchor=(4, 3, 0), motor=Motor(speed=2, maxForce=500)))
    add(world, "BallJoint", define("BallJoint", a=arm, b=bob, anchor=(1, 0, 0), cone=(True, 0.5)))


def add_flag(world):
    sheet, storage = SoftMesh(), c_void_p()
    call("MakeGridMesh", byref(define("SoftGrid", columns=8, rows=8)), byref(sheet), size(sheet), byref(storage))
    corners = (c_uint32 * 2)(0, 7)
    add(world, "SoftBody", define("SoftBodyDef", vertices=sheet.vertices, indices=sheet.indices, position=(0, 3, 5),
                                  pinned=(corners, len(corners)), wind=(2, 0, 3)))
    library.keelStorageFree(storage)


def build(world):
    """Returns the block that is to be shattered."""
    add_box(world, (20, 0.5, 20), define("BodyDef", type=BODY_STATIC, position=(0, -0.5, 0)))
    add_pool(world)
    add_carousel(world)
    add_flag(world)
    tilt = library.keelAxisAngle(Vec3(1, 0, 1), 0.4)
    return add_box(world, (0.5, 0.5, 0.5), define("BodyDef", position=(0, 2, 0), rotation=tilt))


def run_and_print(world, steps):
    info = StepInfo()
    for _ in range(steps):
        call("WorldStep", world, byref(info), size(info))
    print(f"step {info.index}: {library.keelWorldBodyCount(world)} bodies, hash {info.hash:016x}")


def main():
    world, whole = c_void_p(), c_void_p()
    call("WorldCreate", None, byref(world))
    block = build(world)
    run_and_print(world, 20)

    call("SnapshotCreate", None, byref(whole))
    call("WorldSnapshot", world, whole)
    for seed in (1, 2, 1):
        call("WorldRestore", world, whole)
        options = define("FractureOptions", count=6, seed=seed)
        call("WorldShatter", world, block, byref(options), None, c_size_t(0), None)
        run_and_print(world, 40)

    library.keelSnapshotDestroy(whole)
    library.keelWorldDestroy(world)


main()
