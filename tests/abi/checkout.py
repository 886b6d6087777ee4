"""What the checks in this folder read from the checkout, and how they report."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def listed(name: str) -> list[str]:
    """Return the lines of a list in this folder, without comments and blanks."""
    lines = (HERE / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def declared() -> set[str]:
    """Return the functions of prinax.h."""
    header = (ROOT / "include/prinax.h").read_text(encoding="utf-8")
    return set(re.findall(r"^PRINAX_API [^(]*?(\w+)\(", header, re.MULTILINE))


def output_of(*command: str) -> list[str]:
    """Return the lines that a command prints."""
    result = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True)
    return result.stdout.splitlines()


def report(problems: Iterable[str]) -> None:
    """Exit, with a failure if there is any problem."""
    sys.exit("\n".join(problems) or None)
