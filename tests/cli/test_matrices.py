"""The .npy and Matrix Market readers."""

import gzip
import json
import random
import re
import struct
from pathlib import Path

import pytest
from command import SCORES, B, advice, assert_close, assert_is_b, cells, fit, output, refusal, write
from pytest import approx  # noqa: PT013

PACKING = {"f2": "e", "f4": "f", "f8": "d", "i1": "b", "i2": "h", "i4": "i", "i8": "q"}
PACKING |= {"u1": "B", "u2": "H", "u4": "I", "u8": "Q", "b1": "?", "c8": "d"}
BY_ROWS = [x for row in B for x in row]
BY_COLUMNS = [x for column in zip(*B, strict=True) for x in column]


def npy(values=BY_ROWS, shape=(4, 3), code="<f8", fortran=False, version=1, align=64):
    header = repr({"descr": code, "fortran_order": fortran, "shape": shape})
    length = struct.Struct("<H" if version == 1 else "<I")
    header += " " * (-(9 + length.size + len(header)) % 64 + align % 64) + "\n"
    data = struct.pack(f"{code[0].replace('|', '<')}{len(values)}{PACKING[code[1:]]}", *values)
    return b"\x93NUMPY" + bytes([version, 0]) + length.pack(len(header)) + header.encode() + data


def market(kind, *lines):
    return "\n".join([f"%%MatrixMarket matrix {kind}", "% a comment", *map(str, lines)]) + "\n"


ENTRIES = [f"{i} {j} {x}" for i, row in enumerate(B, 1) for j, x in enumerate(row, 1)]
SPARSE_B = market("coordinate integer general", "4 3 12", *reversed(ENTRIES))


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("code", [code for code in PACKING if code[0] in "fiu"])
def test_every_real_type_is_read_in_either_byte_order(order, code):
    shift = 128 if code[0] == "u" else 0
    result = fit(npy([x + shift for x in BY_ROWS], code=order + code))
    tolerance = 1e-4 if code in ("f2", "f4") else 1e-9
    assert result["variance"] == approx([588, 784 / 3, 196 / 3], rel=tolerance)
    assert result["means"] == approx([shift] * 3, abs=tolerance)


def test_booleans_count_as_0_and_1():
    contents = npy([1, 0, 1, 0], (4,), "|b1")
    assert fit(contents)["variance"] == approx([1 / 3])
    assert fit(contents[:-4] + bytes([255, 0, 2, 0]))["variance"] == approx([1 / 3])


def test_a_masked_column_may_hold_anything():
    contents = npy([x for row in B for x in (*row, float("inf"))], (4, 4))
    result = fit(contents, "--column-weights", write("1 1 1 0\n", "v"), "--scores", "s")
    assert result["variance"] == approx([588, 784 / 3, 196 / 3])


def test_a_sparse_matrix_has_diagnostics_and_a_report():
    flags = ["-k", "2", "--t2", "--q", "--scores", "-", "--report", "r"]
    rows = cells(output("fit", write(SPARSE_B), *flags))
    assert_close([row[2:] for row in rows[1:]], [[1.5, 49]] * 4)


def test_a_dense_market_matrix_may_have_gaps():
    values = [x for column in zip(*B, [1, "NaN", 2], strict=True) for x in column]
    contents = market("array real general", "5 3", *values)
    assert "row 5, column 2: the value is missing" in refusal(contents)
    assert_is_b(fit(contents, "--missing", "drop"))


@pytest.mark.parametrize(
    "parts",
    [
        [npy(BY_ROWS[:3], (1, 3), "<i2"), npy(BY_ROWS[3:], (3, 3)), npy(BY_COLUMNS, fortran=True)],
        [SPARSE_B, SPARSE_B],
        [gzip.compress(npy()), npy()],
        [gzip.compress(SPARSE_B.encode()), SPARSE_B],
    ],
    ids=["arrays", "sparse", "gzip array", "gzip sparse"],
)
def test_several_matrices_are_one(parts):
    names = [write(part, f"part{i}") for i, part in enumerate(parts)]
    assert_is_b(json.loads(output("fit", *names, "--json", "--scores", "s")), copies=2)
    assert_close(cells(Path("s").read_text())[1:], SCORES * 2)


def test_an_array_is_asked_about_times_and_fill_values():
    timed = npy([x for i, row in enumerate(B * 2) for x in (i / 4, *row)], (8, 4))
    assert advice(refusal(timed)) == [["--label", "1"], ["--keep", "1"]]
    assert_is_b(fit(timed, "--label", "1"), copies=2)
    filled = npy([*BY_ROWS, 1e20, 1e20, 1], (5, 3), "<f4")
    assert fit(filled, *advice(refusal(filled))[0])["means"] == approx([0, 0, 0], abs=1e-5)


@pytest.mark.parametrize(
    "contents",
    [npy(BY_COLUMNS, fortran=True), npy(version=2), npy(version=3), npy(align=3), SPARSE_B],
    ids=["fortran", "version 2", "version 3", "misaligned", "sparse"],
)
def test_a_matrix_reads_the_same_from_a_file_and_a_pipe(contents):
    assert_is_b(fit(contents))
    piped = contents.encode() if isinstance(contents, str) else contents
    assert_is_b(json.loads(output("fit", "-", "--json", input=piped)))


def test_transposing_swaps_rows_and_columns():
    assert_is_b(fit(npy(BY_COLUMNS, (3, 4)), "--transpose"))
    swapped = [" ".join(entry.split()[i] for i in (1, 0, 2)) for entry in ENTRIES]
    assert_is_b(fit(market("coordinate real general", "3 4 12", *swapped), "--transpose"))


def test_columns_of_an_array_serve_as_labels():
    values = [x for i, (a, b, c) in enumerate(B) for x in (a, i, b, c)]
    rows = cells(output("fit", write(npy(values, (4, 4))), "--label", "2", "--scores", "-"))
    assert rows[0] == ["V2", "PC1", "PC2", "PC3"]
    assert_close(rows[1:], [[i, *scores] for i, scores in enumerate(SCORES)])


@pytest.mark.parametrize("fortran", [False, True])
def test_more_axes_are_flattened_in_c_order_on_request(fortran):
    places = [(i, j, k) for i in range(2) for j in range(2) for k in range(3)]
    places.sort(key=lambda place: place[::-1] if fortran else place)
    contents = npy([2 * i + 3 * j + k for i, j, k in places], (2, 2, 3), fortran=fortran)
    assert "--flatten" in refusal(contents)
    assert fit(contents, "--flatten")["means"] == approx([1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize("code", ["<f4", ">f4"])
def test_a_fill_value_is_compared_in_the_type_of_the_array(code):
    write(npy([*BY_ROWS, 0, 9.97e36, 0], (5, 3), code))
    flags = ["--fill-value", "9.97e36", "--missing", "drop", "-k", "1", "--scores", "-"]
    scores = output("fit", "data", *flags).splitlines()[1:]
    assert [float(x) for x in scores[:4]] == approx([21, 21, -21, -21], rel=1e-4)
    assert float(scores[4]) == approx(0, abs=1e-4)


def test_a_sparse_matrix_sums_duplicates_and_has_scores():
    write(market("coordinate real general", "4 4 14", "1 1 2.5", "1 1 3.5", "2 4 9", *ENTRIES[1:]))
    assert_close(cells(output("fit", "data", "-x", "4", "--scores", "-"))[1:], SCORES)


@pytest.mark.parametrize(
    ("contents", "means"),
    [
        (market("array real general", "2 2", 1, 3, 5, 9), [2, 7]),
        (market("array real symmetric", "2 2", 1, 3, 9), [2, 6]),
        (market("array real skew-symmetric", "2 2", 4), [2, -2]),
        (market("coordinate real symmetric", "2 2 2", "1 1 2", "2 1 4"), [3, 2]),
        (market("coordinate real skew-symmetric", "2 2 1", "2 1 4"), [2, -2]),
        (market("coordinate pattern general", "2 2 3", "1 1", "2 1", "2 2"), [1, 0.5]),
    ],
)
def test_each_kind_of_market_matrix_is_filled_in(contents, means):
    assert fit(contents)["means"] == approx(means)


REFUSED = {
    "truncated": (npy()[:-1], "95 bytes of data"),
    "truncated header": (npy()[:40], "header is damaged"),
    "huge shape": (npy(shape=(2**62, 2**62)), "header is damaged"),
    "complex": (npy(code="<c8"), "'<c8'"),
    "no rows": (npy([], (0, 3)), "empty"),
    "nan": (npy([*BY_ROWS[:5], float("nan"), *BY_ROWS[6:]]), "row 2, column 3: the value is miss"),
    "inf": (npy([*BY_ROWS[:11], float("inf")]), "row 4, column 3: the value is infinite"),
    "complex market": (market("coordinate complex general", "1 1 0"), "line 1"),
    "too few entries": (market("coordinate real general", "4 3 13", *ENTRIES), "12 values"),
    "too wide": (market("coordinate real general", "1 10000001 9"), "the limit is 10000000"),
    "index 0": (market("coordinate real general", "2 2 1", "0 1 5"), "line 4: '0'"),
    "both halves": (market("coordinate real symmetric", "2 2 2", "1 2 5", "2 1 5"), "line 5"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_fault_is_named(fault):
    contents, message = REFUSED[fault]
    assert message in refusal(contents)


def noise(rows, columns):
    draw = random.Random(0)
    return [[draw.random() for _ in range(columns)] for _ in range(rows)]


def stored(rows, code, fortran):
    lines = zip(*rows, strict=True) if fortran else rows
    return npy([x for line in lines for x in line], (len(rows), len(rows[0])), code, fortran)


# Each shape is scanned in several tiles. The last storage is not read in place.
SHAPES = [(2000, 70), (140, 600)]
STORAGES = [("<f4", False), ("<f8", True), (">f4", False)]


@pytest.mark.parametrize("storage", STORAGES)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_fill_value_is_found_in_the_far_corners_of_an_array(shape, storage):
    rows = noise(*shape)
    rows[-1][-1] = -999
    assert fit(stored(rows, *storage), "-k", "1")["rows"] == shape[0]
    rows[1][-1] = -999
    message = refusal(stored(rows, *storage), "-k", "1")
    assert f"row 2, column {shape[1]}: -999 comes more than once" in message
    low, high = (f([row[-1] for row in rows if row[-1] >= 0]) for f in (min, max))
    found = re.search(r"other values, (\S+) to (\S+)\. ", message).groups()
    assert [float(x) for x in found] == approx([low, high], rel=1e-6)


@pytest.mark.parametrize("storage", STORAGES)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("sign", [-1, 1])
def test_a_row_that_barely_holds_a_component_of_an_array_is_named(shape, storage, sign):
    # Three rows lie along one line through the mean, and the first has 9 / (9 + 4 + 1) of it.
    rows = noise(*shape)
    for i, step in ((-1, 3e3), (5, -2e3), (9, -1e3)):
        rows[i] = [sign * step * (-1) ** j for j in range(shape[1])]
    notes = fit(stored(rows, *storage), "-k", "1", "--fill-value", "none")["notes"]
    assert notes == [f"row {shape[0]} alone holds 64% of PC1; check its values"]


@pytest.mark.parametrize("code", [code for code in PACKING if code[0] in "fiu"])
def test_a_fill_value_is_found_in_every_real_type(code):
    far = 250 if code[0] == "u" else -120
    rows = [[x % 7 for x in row] for row in B * 2] + [[1, far, 1]] * 2
    assert f"row 9, column 2: {far} comes more" in refusal(stored(rows, "<" + code, False))
