"""exports.py NM LIBRARY: the exports are the functions of prinax.h, and include symbols.txt."""

import sys
from collections.abc import Iterator

from checkout import declared, listed, output_of, report


def problems(nm: str, library: str) -> Iterator[str]:
    exported = {line.split()[-1] for line in output_of(nm, "-D", "--defined-only", library)}
    for name in sorted(exported - declared()):
        yield f"{name} is exported, but is not in prinax.h"
    for name in sorted(declared() - exported):
        yield f"{name} is in prinax.h, but is not exported"
    for name in sorted(set(listed("symbols.txt")) - exported):
        yield f"{name} was released, and must stay"


if __name__ == "__main__":
    report(problems(*sys.argv[1:]))
