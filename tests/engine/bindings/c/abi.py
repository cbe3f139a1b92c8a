"""Holds the C library to the abi.txt of each release in tests/compat/, which is never edited.

What is not released yet goes into an abi.txt beside this file, which moves there with its release.

usage: abi.py COMPILER INCLUDE_FOLDER LIBRARY [--print]
"""

import pathlib
import re
import subprocess
import sys
import tempfile

compiler, include, library = sys.argv[1:4]
text = "".join(path.read_text() for path in sorted(pathlib.Path(include).rglob("*.h")))
text = " ".join(re.sub(r"/\*.*?\*/|^#.*?$", "", text, flags=re.S | re.M).split())
structs = re.findall(r"typedef struct (\w+) \{(.*?);\s*\}", text)
functions = re.findall(r"(?<=[;{] )((?:const )?\w+\*? (isomarch_\w+)\(.*?\));", text)


def without_names(declaration):
    return re.sub(r" \w+(?=[,)\[])", "", declaration.replace("( ", "("))


def measure_structs():
    """Each member's type and place, from a program of strict C99."""
    lines = []
    for struct, members in structs:
        end = "0"
        for member in map(str.strip, members.split(";")):
            name = re.search(r"(\w+)(\)\(.*|\[\d+\])?$", member)[1]
            if "(*" in member:
                name = re.search(r"\(\*(\w+)", member)[1]
            place = f"offsetof({struct}, {name})"
            lines.append(f'printf("{struct} at %d: {member}\\n", (int){place});')
            lines.append(f'if ({place} != {end}) puts("padding before {struct}.{name}");')
            end = f"{place} + sizeof((({struct}*)0)->{name})"
        lines.append(f'if (sizeof({struct}) != {end}) puts("padding after {struct}");')
        if "struct_size" not in members:  # Such a struct cannot grow.
            lines.append(f'printf("{struct} has %d bytes\\n", (int)sizeof({struct}));')
    with tempfile.TemporaryDirectory() as folder:
        source = "#include <isomarch/isomarch.h>\n#include <stdio.h>\nint main(void) {\n%s\n}\n"
        subprocess.run([compiler, "-std=c99", "-pedantic", "-Wall", "-Wstrict-prototypes",
                        "-Werror", "-I", include, "-xc", "-", "-o", f"{folder}/layout"],
                       input=source % "\n".join(lines), text=True, check=True)
        return subprocess.check_output(f"{folder}/layout", text=True).splitlines()


found = [*re.findall(r"typedef (?!struct)[^;]*", text), *re.findall(r"ISOMARCH_\w+ = \d+", text),
         *measure_structs(), *(without_names(whole) for whole, _ in functions)]
if "--print" in sys.argv:
    sys.exit(print("\n".join(line for line in found if not line.endswith(" reserved"))))

here = pathlib.Path(__file__).resolve().parent
records = [*here.parents[2].glob("compat/*/abi.txt"), *here.glob("abi.txt")]
kept = {line for record in records for line in record.read_text().splitlines()}
symbols = subprocess.check_output(["nm", "-D", "--defined-only", "-j", library], text=True).split()
faults = {
    "has changed": kept - set(found),
    "is in no abi.txt": {line for line in set(found) - kept if not line.endswith(" reserved")},
    "is where a later member would find garbage": {
        line for line in found if line.startswith("padding")},
    "is exported or declared, but not both": set(symbols) ^ {name for _, name in functions},
}
sys.exit("\n".join(f"{fault}: {line}" for fault, lines in faults.items() for line in sorted(lines))
         or None)
