"""The options of fit, and transform and info."""

import json
import math
import re
from operator import mul
from pathlib import Path

import pytest
from command import (
    AXES,
    IRIS,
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
from pytest import approx  # noqa: PT013


def save(text, *flags):
    output("fit", write(text, "training"), "--save", "model", *flags)


def transform(text, *flags):
    return cells(output("transform", "model", write(text), *flags))


def test_the_summary_has_the_deviations_of_iris_as_r_prints_them():
    summary = output("fit", str(IRIS))
    deviations = [float(x) for x in re.findall(r"^PC\d +(\S+)", summary, re.MULTILINE)]
    assert deviations == approx([2.0562689, 0.4926162, 0.2796596, 0.1543862], abs=2e-7)
    assert "150 rows, 4 columns" in summary
    assert re.search(r"^petal_length +0\.8567 ", summary, re.MULTILINE)


@pytest.mark.parametrize(("k", "kept"), [("1", 1), ("0.5", 1), ("0.9", 2), ("95%", 3), ("1.0", 3)])
def test_k_is_a_count_or_a_fraction(k, kept):
    assert fit(table(), "-k", k)["ratio"] == approx([9 / 14, 4 / 14, 1 / 14][:kept])


@pytest.mark.parametrize("rule", ["mle", "parallel", "gavish-donoho"])
def test_a_rule_finds_one_signal_above_even_noise(rule):
    # Walsh functions are orthogonal, so the variances are 801 and seven of 1.
    walsh = [[(-1) ** (i & j).bit_count() for j in range(1, 10)] for i in range(256)]
    text = "".join(",".join(str(10 * row[0] + x) for x in row[1:]) + "\n" for row in walsh)
    assert fit(text, "-k", rule, "--ddof", "0")["variance"] == approx([801])


def test_scaled_variances_sum_to_the_number_of_columns():
    assert sum(fit(table(), "--scale")["variance"]) == approx(3)


def test_without_centring_the_mean_adds_to_its_axis():
    shifted = [[a + 4, b + 6, c + 12] for a, b, c in B]
    assert fit(table(shifted), "--no-center", "--ddof", "0")["variance"] == approx([637, 196, 49])


def test_vectors_come_from_files():
    centred = fit(table(), "--center-by", write("4,6,12\n", "v"), "--ddof", "0")
    assert centred["variance"] == approx([637, 196, 49])
    assert_is_b(fit(table(), "--scale-by", write("2\n2\n2\n", "v")), factor=0.5)
    assert_is_b(fit(table(), "--column-weights", "v"), factor=2)
    assert "gives 2 values, for 3" in refusal(table(), "--scale-by", write("1 2\n", "v"))


def test_weights_count_rows_and_a_row_of_weight_0_may_hold_gaps():
    text = table(header="a,b,c,w", line="{},{},{},2") + "NA,1,1,0\n"
    assert fit(text, "--weights", "w")["variance"] == approx([504, 224, 56])


def test_imputation_recovers_a_value_that_the_other_columns_determine():
    rows = [[t, 2 * t, -t] for t in (3, -1, 4, -6, 2, -2)]
    rows[2][1] = "NA"
    result = fit(table(rows), "--missing", "impute", "-k", "1")
    assert result["variance"] == approx([6 * 70 / 5], rel=1e-4)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-k", "4"], "-k is 4, but the matrix, being 4 x 3"),
        (["-k", "0"], "-k is '0'"),
        (["-k", "1.5"], "-k is '1.5'"),
        (["--ddof", "4"], "with --ddof = 4"),
        (["--eigensolver", "qr"], "auto lapack"),
        (["--missing", "impute"], "-k 2"),
        (["--missing", "guess"], "error drop impute"),
        (["--fill-value", "x"], "a number or none"),
        (["--confidence", "99", "--t2"], "between 0 and 1"),
        (["--report", "r", "--axes", "1,4"], "component 4, but the fit keeps 3"),
        (["--report", "r", "--axes", "2"], "as in 2,3"),
        (["--exclude-row", "x"], "no row has that label"),
        (["--encoding", "klingon"], "--encoding 'klingon'"),
    ],
)
def test_a_wrong_option_is_named_by_its_flag(flags, message):
    assert message in refusal(table(), *flags)


def test_advice_names_the_flags():
    assert "use --scale" in refusal(table([[1e200 * x for x in row] for row in B]))


def test_a_bounded_rank_is_exact_or_shows_its_bound():
    assert_is_b(fit(table(), "--max-rank", "3"))
    result = fit(table(), "--max-rank", "1")
    assert result["variance"][0] < 588 <= result["variance"][0] + result["variance_bound"]
    for flags in [], ["--report", "-"]:
        text = output("fit", "-", "--max-rank", "2", *flags, input=table().encode())
        assert "each variance may be too low by up to" in text
    assert "unit variance" in refusal(table(), "--max-rank", "2", "--scale")


def test_lapacks_eigensolver_gives_the_same_answer():
    assert_is_b(fit(table(), "--eigensolver", "lapack"))


def test_scores_keep_their_labels_and_a_dropped_row_is_scored_too():
    write(table([*B, [1, "NA", 2]], header="a,b,name,c", line="{},{},r{i},{}"))
    rows = cells(output("fit", "data", "--missing", "drop", "--scores", "-"))
    assert [row[0] for row in rows] == ["name", "r1", "r2", "r3", "r4", "r5"]
    assert_close([row[1:] for row in rows[1:5]], SCORES)
    # The regression of b on a and c has the coefficients -7 / 12 and 1 / 2.
    completed = [1, -7 / 12 + 2 / 2, 2]
    assert_close([rows[5][1:]], [[sum(map(mul, axis, completed)) for axis in AXES]])


def test_whitened_scores_have_unit_variance():
    rows = cells(output("fit", write(table()), "--whiten", "--ddof", "0", "--scores", "-"))
    assert_close(rows[1:], [[math.copysign(1, x) for x in row] for row in SCORES])


def test_loadings_have_a_row_for_each_column():
    rows = cells(output("fit", write(table()), "--loadings", "-"))
    assert [row[0] for row in rows] == ["column", "a", "b", "c"]
    assert_close([row[1:] for row in rows[1:]], list(zip(*AXES, strict=True)))


def test_transform_matches_columns_by_name():
    save(table())
    rows = transform(table(header="c,other,a,b", line="{2},{i}.5,{0},{1}"))
    assert_close(rows[1:], SCORES)


def test_transform_knows_a_numeric_header_over_one_row():
    save(table(header="1,7,4"), "--header")
    assert_close(transform("7,1,4\n23,6,11\n")[1:], SCORES[:1])


@pytest.mark.parametrize(("fitted", "given"), [("", "x,y,z"), ("a,b,c", "")])
def test_transform_goes_by_position_if_a_side_has_no_names(fitted, given):
    save(table(header=fitted))
    assert_close(transform(table(header=given))[1:], SCORES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table(header="a,b,d"), "lacks 1 column of the model: c"),
        (table(header="", line="{},{}"), "2 columns of numbers, but the model has 3"),
        (table([[1, "NA", 2]]), "line 2, column 2 (b): the value is missing"),
    ],
)
def test_transform_refuses_a_mismatch(text, message):
    save(table())
    assert message in error("transform", "model", write(text))


def test_transform_adds_t2_and_q():
    save(table())
    rows = transform(table(), "-k", "2", "--t2", "--q")
    assert rows[0] == ["PC1", "PC2", "T2", "Q"]
    assert_close(rows[1:], [[*scores[:2], 1.5, 49] for scores in SCORES])


def test_the_limit_of_t2_follows_the_f_distribution():
    # F(2, 2) has the quantile c / (1 - c), and k (n^2 - 1) / (n (n - k)) is 15 / 4.
    save(table(), "-k", "2")
    rows = transform(table(), "--t2", "--confidence", "0.9")
    assert rows[0][2:] == ["T2", "T2_limit"]
    assert float(rows[4][3]) == approx(9 * 15 / 4)


def test_a_model_with_a_rule_for_gaps_scores_a_row_from_what_it_has():
    save(table(), "-k", "1", "--missing", "drop")
    # The columns' residual variances are 72, 148 and 25, and 441 lies along the axis.
    noise = 49 * (72**2 / 45 + 148**2 / 40 + 25**2 / 13) / 245
    fill = 240 * (441 - noise) / (40 * (441 - noise) + 49 * noise)
    assert_close(transform("a,b,c\n4,NA,12\n")[1:], [[(80 + 3 * fill) / 7]])


def test_impute_writes_the_completed_table():
    save(table())
    rows = transform("a,b,c\nNA,NA,349\n", "--impute")
    assert rows[0] == ["a", "b", "c"]
    assert_close(rows[1:], [[114, 108, 349]])


def test_the_limits_for_fitted_rows_follow_the_beta_distribution():
    save(table(), "-k", "2")
    rows = transform(table(), "--t2", "--q", "--confidence", "0.9", "--fitted")
    assert_close([rows[1][4:]], [[2.25 * 0.99, 147 * 0.81]])


def test_fit_has_t2_and_q_with_the_limits_for_its_own_rows():
    flags = ["-k", "2", "--t2", "--q", "--confidence", "0.9"]
    rows = cells(output("fit", write(table()), *flags, "--scores", "-"))
    assert rows[0] == ["PC1", "PC2", "T2", "Q", "T2_limit", "Q_limit"]
    assert_close(rows[1:], [[*row[:2], 1.5, 49, 2.25 * 0.99, 147 * 0.81] for row in SCORES])
    assert fit(table(), *flags)["t2"] == approx(
        {"confidence": 0.9, "limit": 2.2275, "rows_over": 0}
    )


def test_the_summary_counts_the_rows_over_each_limit():
    summary = output("fit", write(table([*B * 25, [36, 12, -18]])), "-k", "2", "--q")
    assert re.search(r"^  Q +1 row over the 99% limit", summary, re.MULTILINE)


def test_varimax_finds_the_simple_structure():
    # Two factors f and g, with the correlation 0.6, each measured twice. The first principal
    # component is their sum, and varimax turns the axes by 45 degrees.
    pairs = [(2 * s + d, 2 * s - d) for s in (1, -1) for d in (1, -1)]
    text = table([[f, f, g, g] for f, g in pairs], "a,b,c,d", "{},{},{},{}")
    flags = ["-k", "2", "--ddof", "0", "--varimax"]
    result = fit(text, *flags, "--loadings", "l", "--scores", "s", "--save", "model")
    assert (result["variance"], result["varimax"]["variance"]) == (
        approx([16, 4]),
        approx([10, 10]),
    )
    high, low = 3 / math.sqrt(2), 1 / math.sqrt(2)
    patterns = result["varimax"]["patterns"]
    assert_close(sorted(patterns), [[low, low, high, high], [high, high, low, low]])
    loadings, scores = (cells(Path(name).read_text()) for name in "ls")
    assert (loadings[0], scores[0]) == (["column", "RC1", "RC2"], ["RC1", "RC2"])
    assert_close([row[1:] for row in loadings[1:]], list(zip(*patterns, strict=True)))
    rebuilt = [
        [float(x) * patterns[0][j] + float(y) * patterns[1][j] for j in (0, 2)]
        for x, y in scores[1:]
    ]
    assert_close(rebuilt, pairs)
    assert transform(text, "--varimax") == scores


def test_info_describes_a_saved_model():
    save(table(), "-k", "2", "--whiten", "--ddof", "0")
    summary = output("info", "model")
    assert "model: 4 rows, 3 columns" in summary
    assert "centred, not scaled, ddof 0, scores whitened" in summary
    result = json.loads(output("info", "model", "--json"))
    assert (result["columns"], result["variance"]) == (["a", "b", "c"], approx([441, 196]))
    assert "not a saved prinax model" in error("info", "training")


def test_swapped_arguments_are_refused():
    save(table())
    assert "not a saved prinax model" in error("transform", "training", "model")


def test_info_names_the_kernel_set_in_use(monkeypatch):
    monkeypatch.setenv("PRINAX_ISA", "scalar")
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert re.match(
        r"version +\d+\.\d+\.\d+\nkernel set +scalar\nthreads +3\nBLAS ", output("info")
    )
