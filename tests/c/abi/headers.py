"""Reads the declarations of the C headers, which keep to a few plain forms."""
import pathlib
import re

POINTER = 8
PRIMITIVES = {"char": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4, "uint32_t": 4, "float": 4, "uint64_t": 8,
              "double": 8, "size_t": POINTER}


def read(root, leave_out=()):
    """The code of all the headers, without comments."""
    paths = sorted(pathlib.Path(root, "include/keel/c").glob("*.h"))
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths if path.name not in leave_out)
    return re.sub(r"//.*", "", text)


def tidy(text):
    return " ".join(text.split())


def without_names(parameters):
    return re.sub(r"(?<=[\w*]) \w+(?=,|$)", "", tidy(parameters))


def functions(code):
    """Name: (return type, parameters)."""
    found = re.findall(r"KEEL_API\s+([^;(]+?)\s*\b(keel\w+)\(([^;]*)\);", code)
    if len(found) != code.count("KEEL_API"):
        raise ValueError("a function is declared in a form that this script cannot read")
    return {name: (tidy(result), tidy(parameters)) for result, name, parameters in found}


def constants(code):
    return dict(re.findall(r"^\s+(KEEL_\w+) = (\d+)", code, re.M))


def aliases(code):
    """Name: type, for the typedefs of integers and of pointers to functions."""
    found = {name: kind for kind, name in re.findall(r"typedef (\w+) (Keel\w+);", code)}
    for result, name, parameters in re.findall(r"typedef (\w+) \(\*(\w+)\)\(([^;]*)\);", code):
        found[name] = f"{result} (*)({without_names(parameters)})"
    return found


def declarations_of_structs(code):
    """Name: [(field, type, count)]."""
    structs = {}
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.S):
        structs[name] = []
        for line in map(tidy, body.split(";")[:-1]):
            if function := re.fullmatch(r"(.+) \(\*(\w+)\)\((.*)\)", line):
                structs[name].append((function[2], f"{function[1]} (*)({without_names(function[3])})", 1))
                continue
            kind, field, count = re.fullmatch(r"(.+) (\w+)(?:\[(\w+)\])?", line).groups(default="1")
            count = count if count.isdigit() else re.search(rf"#define {count} (\d+)", code)[1]
            structs[name].append((field, kind, int(count)))
    return structs


def layouts(code):
    """Name: (size, [(field, type, offset, size)]), on a 64-bit platform."""
    structs, typedefs, done = declarations_of_structs(code), aliases(code), {}

    def size_and_alignment(kind):
        kind = typedefs.get(kind, kind)
        if kind not in structs:
            return (POINTER if "*" in kind else PRIMITIVES[kind],) * 2
        end, widest, fields = 0, 1, []
        for field, field_kind, count in structs[kind]:
            size, alignment = size_and_alignment(field_kind)
            offset = end + -end % alignment
            fields.append((field, field_kind, offset, size * count))
            end, widest = offset + size * count, max(widest, alignment)
        done[kind] = (end + -end % widest, fields)
        return done[kind][0], widest

    for name in structs:
        size_and_alignment(name)
    return done
