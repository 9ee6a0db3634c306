"""Usage: check_abi.py ROOT [--record]

Checks that a program compiled against the headers of released.txt still works with today's. Before a release,
--record adds what is new to that file.
"""
import pathlib
import re
import sys

import headers

RECORD = pathlib.Path(__file__).with_name("released.txt")
# The structs that docs/c-api.md and docs/compatibility.md say will never grow.
VALUES = re.compile(r"Keel(Optional\w+|\w+Array|\w+Id|Bytes|Vec3|Pos3|Quat|Pose|Bounds|WorldBounds|Range|Color|StepHash"
                    r"|HashMismatch|Error|GltfTransform|GltfMatrix|CharacterKept)")


def describe(code):
    """A line for each thing that a compiled program depends on."""
    lines = [f"constant {name} {value}" for name, value in headers.constants(code).items()]
    lines += [f"typedef {name} {kind}" for name, kind in headers.aliases(code).items()]
    for name, (size, fields) in headers.layouts(code).items():
        listed = "; ".join(f"{at}+{span} {kind} {field}" for field, kind, at, span in fields)
        lines.append(f"struct {name} {size}: {listed}")
    for name, (result, parameters) in headers.functions(code).items():
        lines.append(f"function {name} {result} ({headers.without_names(parameters)})")
    return sorted(lines)


def fixed_in_size(code):
    """The structs whose size Keel is not told: those in other structs, and those passed by value or without a size."""
    fixed = {re.sub(r"const |\*", "", kind) for _, fields in headers.layouts(code).values() for _, kind, _, _ in fields}
    for result, parameters in headers.functions(code).values():
        fixed.add(result)
        fixed.update(re.findall(r"(Keel\w+) \w+", parameters))
        fixed.update(re.findall(r"(?<!const )\b(Keel\w+)\* \w+\b(?!, size_t \w*[sS]ize\b)", parameters))
    definitions = {name for name, (_, fields) in headers.layouts(code).items() if fields[0][0] == "structSize"}
    return fixed - definitions


def struct_faults(line, size, fields, fixed):
    name, old_size, listed = re.fullmatch(r"struct (\w+) (\d+): (.*)", line).groups()
    parts = re.findall(r"(\d+)\+(\d+) ([^;]+) (\w+)", listed)
    old = {(field, kind, int(at), int(span)) for at, span, kind, field in parts}
    room = next((at for field, _, at, _ in old if field == "reserved"), int(old_size))
    if name in fixed and size != int(old_size):
        yield f"{name} must keep its size"
    for field, *_ in old - set(fields):
        if field != "reserved":
            yield f"{name}.{field} has moved, changed or gone"
    for field, _, at, _ in set(fields) - old:
        if at < room:
            yield f"{name}.{field} lies where older programs have other bytes, or padding; start it at {room}"


def faults(recorded, code):
    today, layouts, fixed = set(describe(code)), headers.layouts(code), fixed_in_size(code)
    for name in fixed & layouts.keys():
        if not VALUES.fullmatch(name) and layouts[name][1][-1][0] != "reserved":
            yield f"{name} can never grow; end it with reserved, or list it as a value"
    for line in recorded:
        kind, name = line.split()[:2]
        if kind == "struct" and name in layouts:
            yield from struct_faults(line, *layouts[name], fixed)
        elif line not in today:
            yield f"{name} has changed or gone"


def check_the_check():
    old = """typedef struct KeelIn { float a; uint64_t reserved[2]; } KeelIn;
        typedef struct KeelOut { KeelIn in; float b; } KeelOut;
        KEEL_API void keelGet(KeelOut* out, size_t outSize);"""
    for before, after, fault in [
        ("float b;", "float b; double c;", None),
        ("uint64_t reserved[2];", "double c; uint64_t reserved[1];", None),
        ("float b;", "float b; float c;", "KeelOut.c lies where"),
        ("float a;", "float a; float c;", "KeelIn.c lies where"),
        ("reserved[2];", "reserved[2]; double c;", "KeelIn must keep its size"),
        ("uint64_t reserved[2];", "double c[2];", "KeelIn can never grow"),
        ("float b;", "uint32_t b;", "KeelOut.b has moved, changed"),
        ("size_t outSize", "uint32_t outSize", "keelGet has changed"),
    ]:
        found = list(faults(describe(old), old.replace(before, after)))
        if not (any(fault in each for each in found) if fault else not found):
            sys.exit(f"with {after!r}, the check should have said {fault!r}, but said {found}")


def main():
    check_the_check()
    code = headers.read(sys.argv[1])
    recording = sys.argv[2:] == ["--record"]
    recorded = [] if recording and not RECORD.exists() else RECORD.read_text().splitlines()
    if found := sorted(faults(recorded, code)):
        sys.exit("\n".join(found))
    if recording:
        RECORD.write_text("\n".join(describe(code)) + "\n")
    print(f"{len(recorded)} recorded declarations still hold")


main()
