"""Includes point down the table of layers in docs/architecture.md, and never form a cycle."""

import graphlib
import re
from collections.abc import Iterator

from checkout import ROOT, report

LIB = ROOT / "lib"


def heights() -> dict[str, int]:
    """Return each folder's height in the table. Folders in one row have the same."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ((?:`lib/\w+/`(?:, )?)+) \|", page, re.MULTILINE)
    return {
        folder: height
        for height, row in enumerate(reversed(rows))
        for folder in re.findall(r"lib/(\w+)/", row)
    }


def problems() -> Iterator[str]:
    height = heights()
    includes: dict[str, list[str]] = {}
    for file in sorted(LIB.rglob("*.[ch]pp")):
        name, text = file.relative_to(LIB).as_posix(), file.read_text(encoding="utf-8")
        folder = name.split("/")[0]
        includes[name] = re.findall(r'^#include "(.+)"', text, re.MULTILINE)
        if "dynamic_cast" in text:
            yield f"lib/{name} asks what kind of object it has"
        if folder not in height:
            yield f"lib/{folder}/ is not in the table of layers"
            continue
        for header in includes[name]:
            other = header.split("/")[0]
            if other != folder and height.get(other, len(height)) >= height[folder]:
                yield f"lib/{name} includes {header}, which is not in a lower layer"
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as error:
        yield "these headers include each other: " + ", ".join(error.args[1])


report(problems())
