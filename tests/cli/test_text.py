"""Text as people save it gives the clean file's result, or a message that names the cure."""

import pytest
from command import B, assert_is_b, fit, refusal, table
from pytest import approx  # noqa: PT013

CLEAN = table()
SEMICOLONS = {"header": "a;b;c", "line": "{};{};{}"}
TABS = {"header": "a\tb\tc", "line": "{}\t{}\t{}"}


def halves(mark):
    return lambda x: str(x + 0.5).replace(".", mark)


def grouped(thousands, decimal):
    return lambda x: f"{x + 1234567.5:_}".replace(".", decimal).replace("_", thousands)


SAME_AS_CLEAN = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN[:-1],
    "byte order mark": "\ufeff" + CLEAN,
    "semicolons": table(**SEMICOLONS),
    "decimal commas": table(**SEMICOLONS, spell=halves(",")),
    "decimal commas and tabs": table(**TABS, spell=halves(",")),
    "decimal commas, tabs and spaced labels": table(
        header="a\tb\tc\tfull name", line="{}\t{}\t{}\tNew York {i}", spell=halves(",")
    ),
    "decimal commas and spaces": table(header="a b c", line="{} {} {}", spell=halves(",")),
    "quoted decimal commas": table(line='"{}","{}","{}"', spell=halves(",")),
    "aligned": table(header="   a   b   c", line="{:>4}{:>4}{:>4}"),
    "tabs and spaces": table(header="a\tb c\tname", line='{}  {} {}\t"row {i}"'),
    "tabs and spaced labels": table(header="n\ta\tb\tc", line="row {i}\t{}\t{}\t{}"),
    "markdown": table(header="| n | a | b | c |\n|---|---|---|---|", line="| r | {} | {} | {} |"),
    "excel's sep line": "sep=;\n" + table(**SEMICOLONS),
    "spaces around cells": table(header="a , b , c", line=" {} , {}\u00a0, {} "),
    "quoted": table(header='"a","b","c"', line='"{}","{}","{}"'),
    "newline in a cell": table(header="a,n,b,c", line='{},"x\n\n""y"", 2\r\nz",{},{}'),
    "stray quote": table(header="a,n,b,c", line='{},5" pipe,{},{}'),
    "quotes that would swallow rows": table(header="n,a,b,c", line="r,{},{},{}")
    .replace("r,6,23", '"go,6,23')
    .replace("r,-18", 'on",-18'),
    "quotes in the last column": table(header="a,b,c,n", line="{},{},{},r")
    .replace("11,r", '11,"go')
    .replace("19,r", '19,on"'),
    "numbers in a cell of two lines": table(
        header="n,a,b,c", line='"Flat, 12\nMain Street",{},{},{}'
    ),
    "marks as labels": table(
        header="n a b c",
        line="{3} {0} {1} {2}",
        rows=[[*row, mark] for row, mark in zip(B, ';|",', strict=True)],
    ),
    "comments": "# it's \"odd\n" + CLEAN.replace("\n6,-5", "\n#1,2,3\n6,-5"),
    "commented header": "# " + CLEAN,
    "title": "Survey of 2024\n\n" + CLEAN,
    "padded title": "Survey,,\nRows,4,\n,,\n" + CLEAN,
    "group names": "size,size,mass\n" + CLEAN,
    "units": table(header="a,b,c\ncm,(kg),m/s"),
    "blank rows": CLEAN.replace("\n", "\n\n , ,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators in rows alone": table(line="{},{},{},"),
    "empty column": table(header="a,b,none,c", line="{},{},NA,{}"),
    "unnamed index": table(header=",a,b,c", line="{i},{},{},{}"),
    "header one short": table(header='"a" "b" "c"', line='"{i}" {} {} {}'),
    "identifiers": table(header="PatientID,a,b,c", line="90{i}1,{},{},{}"),
    "pandas index saved twice": table(header="Unnamed: 0,a,b,c", line="{i},{},{},{}"),
    "dates": table(header="day,date,a,b,c", line="0{i}.02.2024,2024020{i},{},{},{}"),
    "codes": table(header="well,plot,a,b,c", line="{i}D2,1-10{i},{},{},{}"),
    "fortran": table(spell=lambda x: f"{x:.4E}".replace("E", "D")),
    "signs": table(spell=lambda x: f"{x:+}".replace("-", "\u2212")),
    "thousands commas": table(line='"{}","{}","{}"', spell=grouped(",", ".")),
    "thousands points": table(**SEMICOLONS, spell=grouped(".", ",")),
    "thousands spaces": table(**TABS, spell=grouped(" ", ",")),
    "thousands narrow spaces": table(**SEMICOLONS, spell=grouped("\u202f", ",")),
    "thousands apostrophes": table(**SEMICOLONS, spell=grouped("'", ".")),
    "percentages": table(spell=lambda x: f"{100 * x}%"),
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_gives_the_clean_result(form):
    result = fit(SAME_AS_CLEAN[form])
    assert_is_b(result)
    assert result["columns"] == ["a", "b", "c"]


# The text, what the message must say, and the flags that then give B.
SETTLED_BY_A_FLAG = {
    "latin-1": (table(header="a,é,c").encode("latin-1"), "line 1", "--encoding", "latin1"),
    "utf-16": (CLEAN.encode("utf-16"), "not UTF-8", "--encoding", "utf-16"),
    "utf-16 unmarked": (CLEAN.encode("utf-16-le"), "not UTF-8", "--encoding", "utf-16le"),
    "comma of three digits": (
        table(**TABS, spell=lambda x: f"{x + 100},000"),
        "line 2, column 1 (a): '106,000'",
        "--decimal",
        "comma",
    ),
    "point of three digits": (
        table(**SEMICOLONS, spell=lambda x: f"1.{x + 100:03}"),
        "line 2, column 1 (a)",
        "--decimal",
        "comma",
    ),
    "unknown units": (table(header="a,b,c\nells,rods,tuns"), "line 2", "--units"),
    "notes below": (CLEAN + "Source: a survey\n", "line 6", "--footer", "1"),
    "totals": (
        table(header="n,a,b,c", line="r,{},{},{}") + "Total,0,0,0\n",
        "line 6",
        "--footer",
        "1",
    ),
    "sizes above": ("4,3\n" + CLEAN, "line 1", "--skip", "1"),
    "numbers for names": ("1043,287,5512\n" + table(header="", spell=halves(".")), "", "--header"),
    "label like a comment": (
        table(header="n,a,b,c", line="r,{},{},{}").replace("r,-18", "#3,-18"),
        "line 4",
        "--comment",
        "",
    ),
    "unusual delimiter": (CLEAN.replace(",", "~"), "line 2", "--delimiter", "~"),
    "units in cells": (table(header="a,b,c,m", line="{},{},{},{i} kg"), "'1 kg'", "--label", "m"),
}


@pytest.mark.parametrize("form", SETTLED_BY_A_FLAG)
def test_an_unclear_file_names_the_flag_that_settles_it(form):
    text, place, *flags = SETTLED_BY_A_FLAG[form]
    message = refusal(text)
    assert place in message
    assert flags[0] in message
    assert_is_b(fit(text, *flags))


REFUSED = {
    "empty": ("", "it is empty"),
    "header alone": ("a,b,c\n", "no rows"),
    "word": (CLEAN.replace("-5", "oops"), "data: line 3, column 2 (b): 'oops' is not a number"),
    "word in the first row": (CLEAN.replace("23", "oops"), "line 2, column 2 (b): 'oops'"),
    "word without a header": (table(header="").replace("23", "oops"), "line 1 has 'oops'"),
    "word after a cell of two lines": ('n,a\n"x\ny",1\nz,2\nw,oops\n', "line 5, column 2 (a)"),
    "spreadsheet error": (CLEAN.replace("-18", "#DIV/0!"), "line 4, column 1 (a): '#DIV/0!'"),
    "mostly one code": (table([[1, "n.d.", 2]] * 9 + B), "line 2, column 2 (b): 'n.d.'"),
    "gap": (CLEAN.replace("-5", ""), "line 3, column 2 (b): the value is missing. --missing"),
    "infinity": (CLEAN.replace("-5", "-Inf"), "line 3, column 2 (b): '-Inf' is infinite"),
    "overflow": (CLEAN.replace("-5", "1e999"), "'1e999' is infinite or too large"),
    "short row": (CLEAN.replace("-5,", ""), "line 3 has 2 cells"),
    "short first row": (table(header="").replace("23,", ""), "line 1 has 2 cells"),
    "long row": (CLEAN.replace("-5", "-5,0"), "line 3 has 4 cells"),
    "unquoted decimal commas": (table(spell=halves(",")), "decimal commas need quotes"),
    "one column of decimal commas": ("a\n1,5\n2,5\n4,25\n", "line 1"),
    "both decimal marks": ("a;b\n1.5;2,5\n2.5;3,5\n4.5;1\n", "line 2, column 2 (b): '2,5'"),
    "one percent sign": (CLEAN.replace("-5", "-5%"), "'-5%' has a percent sign"),
    "open quote": (CLEAN.replace("-5", '"-5'), "line 3, column 2 (b): '\"-5'"),
    "quote that never closes": (CLEAN.replace("6,-5,", '"6\n'), "line 3: a quote"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_a_fault_is_named_with_its_place(form):
    text, message = REFUSED[form]
    assert message in refusal(text)


@pytest.mark.parametrize("gap", ["", "NA", "NaN", "nan", "?", "n/a", "#N/A", "NULL", "."])
def test_rows_with_gaps_can_be_dropped(gap):
    result = fit(table([[gap, 1, 2], *B]), "--missing", "drop")
    assert_is_b(result)
    assert result["dropped_rows"] == 1


@pytest.mark.parametrize("flags", [("--na", "-999"), ("--fill-value", "-999")])
def test_a_number_can_mark_a_gap(flags):
    assert_is_b(fit(table([*B, [1, -999, 2]]), "--missing", "drop", *flags))


@pytest.mark.parametrize("header", ["900,902,904", "2019,2020,2021", "1700.5,1650.5,1600.5"])
def test_wavelengths_and_years_are_a_header(header):
    result = fit(table(B * 3, header=header))
    assert_is_b(result, copies=3)
    assert result["columns"] == header.split(",")


def test_pandas_default_names_are_a_header():
    assert_is_b(fit(table(B * 3, header=",0,1,2", line="{i},{},{},{}")), copies=3)


def test_without_a_header_every_row_is_data():
    result = fit(table(header=""))
    assert_is_b(result)
    assert result["columns"] == ["V1", "V2", "V3"]


def test_a_short_run_of_whole_numbers_is_data():
    result = fit(table([[t, -t] for t in range(1, 11)], header="", line="{},{}"))
    assert result["variance"][0] == approx(55 / 3)


def test_repeated_names_are_told_apart():
    assert fit(table(header="x,x,x.1"))["columns"] == ["x", "x.2", "x.1"]


@pytest.mark.parametrize(
    "flags",
    [("-c", "a,b,c"), ("-c", "2:5"), ("-c", "a-c"), ("-x", "1", "-x", "y, z"), ("-l", "1,6")],
)
def test_columns_are_chosen_by_name_position_or_range(flags):
    text = table(header='x,a,b,n,c,"y, z"', line="{i}.5,{},{},word,{},{i}")
    assert_is_b(fit(text, *flags))


def test_an_unknown_column_is_refused_with_the_known_ones():
    assert "'d', but it has 3 columns: a, b, c" in refusal(CLEAN, "--columns", "d")


def test_what_is_left_out_is_listed_with_the_reason():
    text = table(header=",a,b,c,kind,none,x", line="{i},{},{},{},word,,{i}")
    assert fit(text, "-x", "x")["left_out"] == [
        {"name": "row", "reason": "row names"},
        {"name": "kind", "reason": "text"},
        {"name": "none", "reason": "no values"},
        {"name": "x", "reason": "--exclude"},
    ]


def test_a_transposed_table_takes_its_names_from_the_labels():
    rows = [[name, *column] for name, column in zip("abc", zip(*B, strict=True), strict=True)]
    result = fit(table(rows, header="gene,w,x,y,z", line="{},{},{},{},{}"), "--transpose")
    assert_is_b(result)
    assert result["columns"] == ["a", "b", "c"]
