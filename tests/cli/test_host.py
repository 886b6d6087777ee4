"""The command under the limits and among the files of the machine that runs it."""

import json
import os
import resource
from pathlib import Path

import pytest
from command import assert_is_b, output, run, table, write

MEBIBYTE = 2**20


@pytest.mark.parametrize("limit", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
@pytest.mark.parametrize("mebibytes", [150, 244, 350, 450, 600, 4000])
def test_under_a_limit_on_address_space_it_answers_or_fails(limit, mebibytes):
    def restrict():
        resource.setrlimit(limit, (mebibytes * MEBIBYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))  # a loop ends in a signal

    options = {"preexec_fn": restrict, "env": os.environ | {"OMP_NUM_THREADS": "2"}}
    info = run("info", **options)
    fit = run("fit", write(table()), "--json", "--route", "svd", **options)
    for result in (info, fit):
        if result.returncode != 0:
            assert mebibytes < 4000
            assert result.returncode == 1
            assert b"prinax: out of memory" in result.stderr
    if info.returncode == 0:
        assert b"kernel set" in info.stdout
    if fit.returncode == 0:
        assert_is_b(json.loads(fit.stdout))


@pytest.mark.skipif(os.geteuid() != 0, reason="only root gives files away")
def test_an_output_keeps_the_link_owner_and_group_of_the_file_that_it_replaces():
    old = Path(write("old", "scores.csv"))
    os.chown(old, 4001, 4002)
    old.chmod(0o640)
    Path("link.csv").symlink_to(old)
    output("fit", write(table()), "--scores", "link.csv")
    assert Path("link.csv").is_symlink()
    assert "PC1" in old.read_text()
    assert (old.stat().st_uid, old.stat().st_gid, old.stat().st_mode & 0o777) == (4001, 4002, 0o640)
