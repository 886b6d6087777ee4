"""Compressed files, files of other formats, and several files as one table."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile
from pathlib import Path

import pytest
from command import (
    SCORES,
    B,
    assert_close,
    assert_is_b,
    cells,
    error,
    fit,
    output,
    refusal,
    table,
    write,
)

CLEAN = table().encode()


def test_gzip_is_read_from_a_file_a_pipe_and_in_several_members():
    packed = gzip.compress(CLEAN)
    assert_is_b(fit(packed))
    assert_is_b(json.loads(output("fit", "-", "--json", input=packed)))
    assert_is_b(fit(packed + gzip.compress(table(header="").encode())), copies=2)


def test_gzip_that_is_cut_short_or_damaged_is_refused():
    packed = gzip.compress(table(B * 5000).encode())
    assert "cut short" in refusal(packed[:-9])
    assert "damaged" in refusal(packed[:-8] + bytes(4) + packed[-4:])


def zipped(member):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        archive.writestr(member, CLEAN)
    return contents.getvalue()


def tarred():
    member = tarfile.TarInfo("table.csv")
    member.size = len(CLEAN)
    return member.tobuf() + CLEAN.ljust(2048, b"\0")


FOREIGN = {
    "Parquet": (b"PAR1\x15\x04\x15\x00", "read_parquet"),
    "Excel": (zipped("[Content_Types].xml"), "as CSV"),
    "Excel workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16), "as CSV"),
    "HDF5": (b"\x89HDF\r\n\x1a\n" + bytes(16), ".npy"),
    "netCDF": (b"CDF\x01" + bytes(16), ".npy"),
    "zip": (zipped("table.csv"), "unzip -p"),
    "tar": (gzip.compress(tarred()), "tar -xOf"),
    "bzip2": (bz2.compress(CLEAN), "bzcat"),
    "xz": (lzma.compress(CLEAN), "xzcat"),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_another_format_is_named_with_a_way_forward(name):
    contents, way = FOREIGN[name]
    message = refusal(contents)
    assert name in message
    assert way in message
    assert "--encoding" not in message


@pytest.mark.parametrize("name", ["PAR1", "CDF", "MATLAB"])
def test_a_header_that_starts_like_a_signature_is_text(name):
    assert_is_b(fit(table(header=f"{name},b,c")))


def test_a_letter_that_the_decoder_holds_back_is_not_lost():
    text = table(header="a,b,c,n", line="{},{},{},שם")[:-1]
    scores = output("fit", write(text.encode("cp1255")), "--encoding", "cp1255", "--scores", "-")
    assert cells(scores)[-1][0] == "שם"


def test_files_with_the_same_columns_are_one_table():
    write(table(header="n,a,b,c", line="x{i},{},{},{}"), "first")
    write(
        gzip.compress(b"Title\n" + table(header="n;a;b;c", line="y{i};{},0;{};{}").encode()),
        "second",
    )
    write(table(header="", line="z{i},{},{},{}"), "third")
    names = ["first", "second", "third"]
    assert_is_b(json.loads(output("fit", *names, "--json", "--save", "model")), copies=3)
    rows = cells(output("transform", "model", *names))
    assert [row[0] for row in rows[1::4]] == ["x1", "y1", "z1"]
    assert_close([row[1:] for row in rows[1:]], SCORES * 3)
    assert "would overwrite an input" in error("fit", *names, "--scores", "third")
    assert Path("third").read_text().startswith("z1")


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (table(header="a,c,b"), "its column 2 is 'c', but the first file's is 'b'"),
        (table(header="a,b", line="{},{}"), "it has 2 columns, but the first file has 3"),
        (table().replace("-5", "oops"), "line 3, column 2 (b): 'oops'"),
        (b"\x93NUMPY", "its format is not that of the first file"),
    ],
)
def test_a_fault_in_a_later_file_names_that_file(second, message):
    assert f"prinax: second: {message}" in error("fit", write(CLEAN), write(second, "second"))
