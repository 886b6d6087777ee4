"""Runs the command, and knows the answers for the matrix B."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from pytest import approx, mark  # noqa: PT013

PROGRAM = os.environ["PRINAX_COMMAND"]
UNDER_WINE = PROGRAM.endswith(".exe")
WINE = Path(__file__).parents[1] / "systems/run-in-wine"
PRINAX = [WINE, PROGRAM] if UNDER_WINE else [PROGRAM]
posix_only = mark.skipif(UNDER_WINE, reason="Windows has no such limits, signals or links")
SVG = "{http://www.w3.org/2000/svg}"
IRIS = Path(__file__).parents[2] / "examples/data/iris.csv"

# B = SCORES times AXES. Its means are 0, and its singular values 42, 28 and 14.
B = [[6, 23, 11], [6, -5, 25], [-18, 1, -19], [6, -19, -17]]
AXES = [[2 / 7, 3 / 7, 6 / 7], [-3 / 7, 6 / 7, -2 / 7], [6 / 7, 2 / 7, -3 / 7]]
SCORES = [[21, 14, 7], [21, -14, -7], [-21, 14, -7], [-21, -14, 7]]


def table(rows=B, header="a,b,c", line="{},{},{}", spell=str):
    """The rows as text. `line` may also use the row's number, {i}."""
    lines = [line.format(*map(spell, row), i=i) for i, row in enumerate(rows, 1)]
    return "\n".join([header, *lines] if header else lines) + "\n"


def write(contents, name="data"):
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def run(*arguments, **options):
    return subprocess.run([*PRINAX, *arguments], capture_output=True, timeout=300, **options)


def run_in_shell(line, **variables):
    """Run the command in its system's own shell. Wine itself never sees the variables."""
    if not UNDER_WINE:
        shell = ["sh", "-c", f"{shlex.quote(PROGRAM)} {line}"]
        return subprocess.run(shell, capture_output=True, env=os.environ | variables)
    settings = "".join(f"set {name}={value}&& " for name, value in variables.items())
    program = "Z:" + PROGRAM.replace("/", "\\")
    return subprocess.run(
        [WINE, "cmd", "/c", *f"{settings}{program} {line}".split()], capture_output=True
    )


def output(*arguments, **options):
    result = run(*arguments, **options)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout.decode()


def error(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode in (1, 2)
    assert result.stdout == b""
    return result.stderr.decode()


def fit(contents, *flags):
    return json.loads(output("fit", write(contents), "--json", *flags))


def refusal(contents, *flags):
    return error("fit", write(contents), *flags)


def advice(message):
    """Each run of flags that a message suggests, as a shell would read it."""
    value = r"(?:'[^']*'|\\')+|(?!--)[\w,.:/+-]*\w"
    flag = rf"--(?:all-rows|header|no-header|units|flatten|[a-z-]+ (?:{value}))"
    return [shlex.split(flags) for flags in re.findall(rf"{flag}(?: {flag})*", message)]


def figures(contents, *flags):
    page = output("fit", write(contents), "--report", "-", *flags)
    assert not re.search(r"\b(nan|inf)\b", page)
    drawings = [ElementTree.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", page)]
    return page, {drawing.get("aria-label"): drawing for drawing in drawings}


def texts(drawing):
    return [text.text for text in drawing.iter(SVG + "text")]


def cells(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def assert_close(rows, expected):
    assert [[float(x) for x in row] for row in rows] == [approx(row, abs=1e-9) for row in expected]


def assert_is_b(result, copies=1, factor=1):
    n = 4 * copies
    assert result["rows"] == n
    variances = [factor**2 * v * n / (n - 1) for v in (441, 196, 49)]
    assert result["variance"] == approx(variances, rel=1e-9)
    assert_close(result["axes"], AXES)
