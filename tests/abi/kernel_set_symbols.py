"""kernel_set_symbols.py NM OBJECTS...: a per-CPU object shares its tables and nothing else.

The linker keeps one copy of a weak symbol. Were it the AVX-512 copy, older CPUs would crash.
Each argument is a list of objects separated by semicolons.
"""

import sys
from collections.abc import Iterator

from checkout import output_of, report

# A pointer that exception tables use. It is data, and the same under any flags.
HARMLESS = {"DW.ref.__gxx_personality_v0"}


def problems(nm: str, *object_lists: str) -> Iterator[str]:
    for path in ";".join(object_lists).split(";"):
        lines = output_of(nm, "--demangle", "--extern-only", "--defined-only", path)
        kinds = {name: kind for _, kind, name in (line.split(maxsplit=2) for line in lines)}
        tables = {name for name, kind in kinds.items() if kind in "DR"}
        if not tables or kinds.keys() - tables - HARMLESS:
            yield f"{path} should define tables alone, but defines {sorted(kinds)}"


if __name__ == "__main__":
    report(problems(*sys.argv[1:]))
