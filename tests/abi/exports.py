"""exports.py NM LIBRARY: the library exports, and prinax.h declares, exactly symbols.txt."""

import re
import sys
from collections.abc import Iterator

from checkout import ROOT, listed, output_of, report


def differences(found: set[str], where: str) -> Iterator[str]:
    promised = set(listed("symbols.txt"))
    for name in sorted(found - promised):
        yield f"{name} is in {where} but not in tests/abi/symbols.txt"
    for name in sorted(promised - found):
        yield f"{name} is in tests/abi/symbols.txt but not in {where}"


def problems(nm: str, library: str) -> Iterator[str]:
    exported = {line.split()[-1] for line in output_of(nm, "-D", "--defined-only", library)}
    yield from differences(exported, "the shared library")
    header = (ROOT / "include/prinax.h").read_text(encoding="utf-8")
    declared = set(re.findall(r"^PRINAX_API [^(]*?(\w+)\(", header, re.MULTILINE))
    yield from differences(declared, "prinax.h")


if __name__ == "__main__":
    report(problems(*sys.argv[1:]))
