"""Each binding calls every function of prinax.h, except those that exemptions.txt excuses."""

import re
from collections.abc import Iterator

from checkout import ROOT, declared, listed, report

# Each binding's source, and how its comments start.
BINDINGS = {
    "cpp": (["include/**/*.hpp"], "//"),
    "fortran": (["bindings/fortran/*.[fF]90", "bindings/fortran/*.inc"], "!"),
    "rust": (["bindings/rust/src/**/*.rs"], "//"),
    "python": (["bindings/python/prinax/**/*.py"], "#"),
}

# These name every function, whether or not the binding calls it.
DECLARATIONS = {"prinax_c.f90", "sys.rs", "_header.py"}


def named_by(binding: str) -> set[str]:
    patterns, comment = BINDINGS[binding]
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    source = "\n".join(path.read_text("utf-8") for path in paths if path.name not in DECLARATIONS)
    return set(re.findall(r"\bprinax_\w+", re.sub(f"{comment}.*", "", source)))


def exempt_from(binding: str) -> set[str]:
    rows = (line.split() for line in listed("exemptions.txt"))
    return {symbol for symbol, *bindings in rows if binding in bindings}


def problems() -> Iterator[str]:
    symbols = declared()
    for binding in BINDINGS:
        uncovered, exempt = symbols - named_by(binding), exempt_from(binding)
        for symbol in sorted(uncovered - exempt):
            yield f"{binding} lacks {symbol}: bind it, or give the reason in exemptions.txt"
        for symbol in sorted(exempt - uncovered):
            yield f"{binding} needs no exemption from {symbol}"


if __name__ == "__main__":
    report(problems())
