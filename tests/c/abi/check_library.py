"""Usage: check_library.py ROOT NM OBJDUMP HAS_IO --library OBJECT... --tests OBJECT...

Checks keel_c's objects: they define just the functions that the headers declare, the tests call each of those, and they
do no floating-point arithmetic, which a C caller's floating-point mode would reach.
"""
import re
import subprocess
import sys

import headers

ARITHMETIC = r"\t(v?(add|sub|mul|div|sqrt|min|max|fn?m(add|sub)\d*)[sp][sd]|v?cvt\w+|f(add|sub|mul|div|sqrt|cvt\w*))\s"


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def arithmetic_in(objdump, objects):
    command = [objdump, "-d", "--no-show-raw-insn", *objects]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as listing:
        while lines := listing.stdout.readlines(1 << 16):
            yield from (found[0] for found in re.findall(ARITHMETIC, "".join(lines)))
    if listing.returncode != 0:
        sys.exit(f"{objdump} failed")


def main():
    root, nm, objdump, has_io = sys.argv[1:5]
    split = sys.argv.index("--tests")
    library, tests = sys.argv[6:split], sys.argv[split + 1:]

    declared = set(headers.functions(headers.read(root, () if has_io == "1" else ("io.h", "gltf.h"))))
    defined = set(re.findall(r" T _?(keel\w+)$", output_of(nm, *library), re.M))
    called = set(re.findall(r" U _?(keel\w+)$", output_of(nm, *tests), re.M))
    faults = [f"{name} is declared but not defined" for name in declared - defined]
    faults += [f"{name} is defined but not declared" for name in defined - declared]
    faults += [f"{name} is in no test" for name in declared - called]

    faults += [f"src/c does floating-point arithmetic: {each}" for each in set(arithmetic_in(objdump, library))]
    if not any(arithmetic_in(objdump, tests)):
        faults.append("no arithmetic was found in the tests either, so this script cannot see it on this processor")
    if faults:
        sys.exit("\n".join(sorted(faults)))
    print(f"{len(declared)} functions are declared, defined and tested")


main()
