"""What is not data is set aside or asked about, and every flag that a message suggests works."""

import random
from pathlib import Path

import pytest
from command import B, advice, assert_is_b, fit, refusal, table
from pytest import approx  # noqa: PT013


def beside(values, name=None, position=0):
    """Copies of B with one more column. Without a name there is no header."""
    rows = [list(row) for row in B * (len(values) // 4)]
    names = ["a", "b", "c"]
    names.insert(position, name)
    for row, value in zip(rows, values, strict=True):
        row.insert(position, value)
    return table(rows, ",".join(names) if name else "", "{},{},{},{}")


def labelled(labels, extra=""):
    return beside(labels, "n") + extra


YEARS = range(1991, 1999)
MONTHS = [200109, 200110, 200111, 200112, 200201, 200202, 200203, 200204]
WORKDAYS = [20240125, 20240126, 20240129, 20240130, 20240131, 20240201, 20240202, 20240205]
TIMES = [round(i / 30, 3) for i in range(8)]
SERIALS = [842001, 85510377, 91203, 8670, 84300555, 905189, 8711002, 926424]
SORTED = [1.2, 1.9, 2.0, 3.4, 3.9, 5.5, 5.6, 9.1]
WORDS = ["sun", "#", "moon", "star", "rain", "home", "wind", "snow"]
NAMES = [f"s{i}" for i in range(8)]

NAMED_COORDINATES = {
    "Year": YEARS,
    "fiscal_year": [2007, 2009, 2008, 2007] * 2,
    "month": MONTHS,
    "Time (ps)": TIMES,
    "elapsed_time_s": TIMES,
    "wavelength": [400 + x for x in reversed(SORTED)],
    "Step": [0, 0, 100, 100, 200, 200, 500, 500],
    "ID number": SERIALS,
    "subject": [3, 3, 4, 4, 7, 7, 9, 9],
}


@pytest.mark.parametrize("position", [0, 2])
@pytest.mark.parametrize("name", NAMED_COORDINATES)
def test_a_coordinate_is_a_label_if_its_name_and_values_agree(name, position):
    text = beside(NAMED_COORDINATES[name], name, position)
    result = fit(text)
    assert_is_b(result, copies=2)
    assert [column["name"] for column in result["left_out"]] == [name]
    assert name in fit(text, "--keep", name)["columns"]


SUSPECTS = {
    "years": (YEARS, None),
    "years of a panel": ([*range(1991, 1999)] * 2, "j"),
    "months": (MONTHS, "x"),
    "workdays": (WORKDAYS, None),
    "rounded times": (TIMES, "it's"),
    "falling wavenumbers": (range(4000, 3968, -4), None),
    "counter with holes": ([i for i in range(1, 25) if i % 6], "t"),
    "unix times": ([1_700_000_000 + int(100 * x) for x in SORTED], "when"),
    "uneven times": (SORTED, "time"),
    "serial numbers": (SERIALS, None),
}


@pytest.mark.parametrize("position", [0, 3])
@pytest.mark.parametrize("kind", SUSPECTS)
def test_a_coordinate_is_asked_about_if_only_its_values_suggest_it(kind, position):
    values, name = SUSPECTS[kind]
    text = beside(values, name, position)
    label, keep = advice(refusal(text))
    assert_is_b(fit(text, *label), copies=len(values) // 4)
    for flags in (keep, ["--columns", ":"]):
        kept = fit(text, *flags)
        assert kept["means"][position] == approx(sum(values) / len(values))
        assert "--scale" not in str(kept["notes"])


MEASUREMENTS = {
    "weight": SORTED,
    "reaction time": SORTED,
    "time": [5, 3, 9, 1, 4, 4, 8, 2],
    "index": SORTED,
    "Years": [1, 14, 3, 11, 2, 11, 2, 3],
    "ID (mm)": [10, 12, 8, 25, 10, 16, 20, 8],
    "population": SERIALS,
}


@pytest.mark.parametrize("name", MEASUREMENTS)
def test_a_measurement_stays_data(name):
    assert fit(beside(MEASUREMENTS[name], name))["columns"] == [name, "a", "b", "c"]


def test_scaling_is_advised_for_a_large_measurement():
    assert "--scale" in fit(beside(SERIALS, "population"))["notes"][0]


GRACE = '# by hand\n@ title "Three lengths"\n@ xaxis label "Time (ps)"\n@TYPE xy\n@ s0 legend "a"\n'
ARFF = '% from "Alpha, Beta and Gamma," again\n% see, "Delta" too\n@relation r\n@data\n'
CLEAN = table(B * 2)

# The file; and the rows that each suggested run of flags leaves, of which the first is B twice.
QUESTIONS = {
    "a mark as a word": (beside(WORDS).replace(",", " "), [8, 7]),
    "marks as the first words": (beside(["#", "##", *WORDS[2:]]).replace(",", " "), [8, 6]),
    "codes above dates": (
        labelled([f"{i}/1/2001" for i in range(1, 9)]).replace("c\n", "c\nTransform:,5,2,5\n"),
        [8, 9],
    ),
    "a word among years": (beside(YEARS, "year").replace("1995", "All years,1,1,1\n1995"), [8, 9]),
    "two odd rows": (labelled(NAMES, "lab's blank,0,1,0\nSD,9,9,9\n"), [8, 10]),
    "a total": (labelled(NAMES, "Total,0,0,0\n"), [8, 9]),
    "a second table": (CLEAN + "\n Yearly \na,b,c\n1,2,3\n# remark\n3,2,1\n\nBy hand\n", [8]),
    "notes that were padded": (labelled(NAMES, "Source: a survey,,,\nPage 2,,,\n"), [None, 8]),
    "a last row cut short": (CLEAN + "1,2", [8]),
    "commands above": (GRACE + table(B * 2, "", "r {} {} {}"), [8]),
    "two comment marks": (ARFF + table(B * 2, ""), [8]),
    "a title with NUL": ("Device: A1\0\0\0\0\n" + CLEAN, [8]),
    "cp1252": (CLEAN.replace("b", "é").encode("cp1252"), [8]),
    "utf-16": (CLEAN.encode("utf-16"), [8]),
    "utf-16le": (CLEAN.encode("utf-16le"), [8]),
    "utf-16be": (CLEAN.encode("utf-16be"), [8]),
    "a fill value": (CLEAN + "-99.99,3,-99.99\n-99.99,-99.99,-99.99\n", [8, 10]),
    "a fill value once in each column": (CLEAN + "-200,-200,-200\n", [8, 9]),
    "a high fill value": (CLEAN + "1,9999,2\n1,9999,2\n", [8, 10]),
}


@pytest.mark.parametrize("form", QUESTIONS)
def test_each_suggested_flag_does_what_the_message_says(form):
    text, counts = QUESTIONS[form]
    suggestions = advice(refusal(text))
    if counts[0] is None:  # the message about a gap comes first, with its two rules
        assert suggestions[:2] == [["--missing", "drop"], ["--missing", "impute"]]
        assert_is_b(fit(text, *suggestions[0]), copies=2)
        suggestions, counts = suggestions[2:], counts[1:]
    assert_is_b(fit(text, *suggestions[0]), copies=2)
    assert [fit(text, *flags)["rows"] for flags in suggestions] == counts


def test_a_total_above_the_notes_is_still_found():
    text = labelled(NAMES, "Total,0,0,0\nSource: a survey\n")
    assert advice(refusal(text)) == [["--footer", "1"]]
    assert_is_b(fit(text, *advice(refusal(text, "--footer", "1"))[0]), copies=2)


def test_a_footer_is_not_suggested_for_a_damaged_row_among_good_ones():
    assert advice(refusal(CLEAN + "1,2\n" + table(header=""))) == []


def test_a_transposed_table_is_asked_about_a_column_that_is_no_sample():
    rows = [
        [f"g{j}", 1000 * j * j + 7, *column] for j, column in enumerate(zip(*B * 2, strict=True))
    ]
    text = table(rows, ",".join(["gene", "Length", *NAMES]), ",".join(["{}"] * 10))
    leave, keep = advice(refusal(text, "--transpose"))
    assert_is_b(fit(text, "--transpose", *leave), copies=2)
    assert fit(text, "--transpose", *keep)["rows"] == 9


def test_a_label_that_repeats_is_a_group():
    assert_is_b(fit(labelled([*NAMES[:6], "control", "control"])), copies=2)


def test_a_code_is_found_where_another_column_is_larger():
    text = beside([x * 1000 for x in SORTED] + [1, 2, 3, 4], "income") + "5,999,1,1\n6,999,1,1\n"
    assert advice(refusal(text))[0][:2] == ["--fill-value", "999"]


def test_a_second_fill_value_earns_a_note():
    text = CLEAN + "1,9999,2\n-8888,-8888,2\n"
    assert "-8888 comes more" in fit(text, "--fill-value", "9999", "--missing", "drop")["notes"][0]


def test_rare_high_counts_and_zeros_are_data():
    draw = random.Random(0)
    counts = [[int(draw.paretovariate(1.5)) - 1 for _ in range(2000)] for _ in range(30)]
    assert fit(table(counts, "", ",".join(["{}"] * 2000)), "--no-header", "-k", "1")["rows"] == 30
    assert fit(table([[x + 500 for x in row] for row in B * 2] + [[0, 0, 0]] * 2))["rows"] == 10


def test_a_row_that_holds_most_of_a_component_is_named():
    # The row is 140 along the first axis, where the others' squares sum to 12 x 441. About the new
    # mean, its share is (140 x 12 / 13)^2 / (5292 + 140^2 x 12 / 13).
    text = labelled([f"s{i}" for i in range(12)], "s99,40,60,120\n")
    assert fit(text)["notes"] == ["row 13 (s99) alone holds 71% of PC1; check its values"]
    result = fit(text, "--exclude-row", "s99", "--scores", "s")
    assert_is_b(result, copies=3)
    assert result["notes"] == []
    assert "s99" not in Path("s").read_text()
