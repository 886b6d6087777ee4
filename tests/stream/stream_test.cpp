// A stream's answer is the fit's. A stream holds back many rows before folding them in, more than
// the reference can afford. So most cases push each run of rows over and over, which to the
// reference is a weight.
#include "support/stream.hpp"

#include <cmath>

#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sources.hpp"
#include "support/sparse.hpp"

namespace tests {
namespace {

constexpr Size n = 120, p = 5;

// In runs of 3 and of 20 rows, and in uneven runs among several streams that are merged.
void expect_streams(const Matrix& data, const Settings& settings = {}, Type type = Type::float64) {
    const Oracle oracle(data, type, settings, repeats_for(data, 10));
    const Array x(data, type);
    for (const Size run : {3, 20}) {
        const Stream stream = make_stream(x.columns(), settings);
        for (Size first = 0; first < x.rows(); first += run)
            push_repeatedly(stream, x, first, std::min(run, x.rows() - first), oracle.repeats(),
                            std::max<Size>(oracle.repeats() / 16, 1), settings);
        EXPECT_TRUE(oracle.accepts(solve(stream, settings).get(), settings))
            << "\n  in runs of " << run << ", " << type << ", " << settings;
    }
    for (const Size turn : {1, 2})
        EXPECT_TRUE(accepts_from(Source::merged, oracle, settings, turn));
}

void expect_variances(const Stream& stream, const Matrix& expected, const Settings& settings = {}) {
    const Model model = solve(stream, settings);
    EXPECT_TRUE(near(row_of(prinax_model_variances(model.get()), 3), expected, 1e-11));
    EXPECT_TRUE(near(axes_of(model.get()), b_axes(), 1e-13));
}

TEST(Stream, OfBARowAtATimeWithAnEmptyBatchGivesB) {
    const Array b(b_stacked());
    const Stream stream = make_stream(3);
    for (Size i = 0; i < 4; ++i) {
        push_rows(stream, b, i, 1);
        push_rows(stream, b, i, 0);
    }
    EXPECT_EQ(prinax_stream_rows(stream.get()), 4);
    EXPECT_EQ(prinax_stream_columns(stream.get()), 3);
    expect_variances(stream, {{588, 784 / 3.0L, 196 / 3.0L}});
}

TEST(Stream, AMeanThatMovesAddsItsVariance) {
    const Matrix b = b_stacked(12500);
    const Stream stream = streamed(Array(b), 1000);
    const Matrix shift{{4, 6, 12}};
    push(stream, input(Array(tabulate(b.rows(), 3,
                                      [&](Size i, Size j) { return b(i, j) + shift(0, j); }))));
    expect_variances(stream, times({{490, 196, 49}}, 100000 / 99999.0L));
    EXPECT_TRUE(near(row_of(prinax_model_means(solve(stream).get()), 3), {{2, 3, 6}}, 1e-13));
}

TEST(Stream, CountsPast2To31ByMergingWithItself) {
    const Stream stream = streamed(Array(with_means(b_stacked(), 6 * 0x1p40L)), 4);
    for (int doubling = 0; doubling < 40; ++doubling) merge(stream, stream);
    EXPECT_EQ(prinax_stream_rows(stream.get()), Size{4} << 40);
    EXPECT_EQ(prinax_model_rows(solve(resumed(saved(stream))).get()), Size{4} << 40);
    expect_variances(stream, {{441, 196, 49}}, {.ddof = 0});
}

TEST(Stream, RefusesACountThatWouldOverflow) {
    const Stream stream = streamed(Array(b_stacked()), 4);
    for (int doubling = 0; doubling < 70; ++doubling)
        if (prinax_stream_merge(stream.get(), stream.get(), 1) != PRINAX_OK) break;
    EXPECT_STRNE(prinax_last_error(), "");
    EXPECT_GT(prinax_stream_rows(stream.get()), 0);
    expect_variances(stream, {{441, 196, 49}}, {.ddof = 0});
}

TEST(Contract, HoldsForAStreamInBatchesOfEverySize) {
    constexpr Size lot = elements_held_back / p, rows = 5 * lot / 2;
    const Oracle oracle(with_drift(with_means(Random(1).normal(rows, p), 1e7), 10), Type::float64);
    const Array x(oracle.data());
    for (const Size batch : {Size{1}, Size{97}, lot / 4 - 1, lot / 4, lot - 1, lot, rows})
        EXPECT_TRUE(oracle.accepts(solve(streamed(x, batch)).get(), {})) << batch;
    const Stream growing = make_stream(p);
    for (Size first = 0, count = 0; first < rows; first += count++)
        push_rows(growing, x, first, std::min(count, rows - first));
    EXPECT_TRUE(oracle.accepts(solve(growing).get(), {}));
}

TEST(Contract, HoldsForAStreamOfMixedTypesAndKindsOfBatch) {
    // Batches small enough to be held back alternate with ones that are not.
    constexpr Size few = 50, many = 7000;
    const Matrix counts = sparse_counts(9 * (few + many), p, 0.4);
    const Stream stream = make_stream(p);
    for (Size turn = 0; turn < 18; ++turn) {
        const Matrix rows =
            row_range(counts, turn / 2 * (few + many) + turn % 2 * few, turn % 2 == 0 ? few : many);
        const auto type = static_cast<Type>(1 + turn % 9);
        if (turn % 5 < 2)
            push(stream, Sparse(rows, type, format_number(turn / 5)).view());
        else if (turn % 5 == 2)
            push(stream, Reader(Array(rows, type), turn / 5).view());
        else
            push(stream, input(Array(rows, type, layout_number(turn))));
    }
    // Its rows are only as precise as the coarsest type, but nothing is lost in summing them.
    const Model model = solve(stream);
    const Oracle oracle(counts, static_cast<Type>(prinax_model_type(model.get())));
    EXPECT_TRUE(oracle.accepts(model.get(), {}));
    for (Size j = 0; j < p; ++j) {
        const Real exact = oracle.exact().singular_values[j];
        EXPECT_NEAR(prinax_model_singular_values(model.get())[j], exact, 1e-9 * exact);
    }
}

TEST(Contract, HoldsForAStreamOverTheCatalogueOfSpectra) {
    Random random(1);
    for (const auto& [name, values] : catalogue_of_spectra(p)) {
        SCOPED_TRACE(name);
        expect_streams(with_spectrum(n, p, values, random));
    }
}

TEST(Contract, HoldsForAStreamInAnyOrderOfRowsUnderAnyMean) {
    Random random(2);
    for (const Type type : all_types) {
        const Real far = type == Type::float32 ? 1e5 : 1e12;
        const Matrix x =
            with_spectrum(n, p, geometric(p, type == Type::float32 ? 10 : 1e4), random);
        for (const Matrix& rows :
             {sorted_by_first_column(x), with_drift(x, far), with_outlier(x, 0, far),
              with_outlier(x, n - 1, far), with_means(x, far),
              with_means(with_few_distinct_rows(x, 3, random), far)})
            expect_streams(rows, {}, type);
    }
}

TEST(Contract, HoldsForAStreamWhoseConditionOrRankChanges) {
    Random random(3);
    const auto part = [&](const Vector& values) { return with_spectrum(n / 2, p, values, random); };
    const Matrix round = part(geometric(p, 2)), flat = part(geometric(p, 1e13));
    for (const Matrix& x :
         {stacked(round, flat), stacked(flat, times(round, 1e-11)),
          stacked(times(round, 1e-9), flat), stacked(flat, part(geometric(p, 1e13))),
          stacked(stacked(part({1}), part({1e-4})), part({1e-8, 1e-12})),
          stacked(round, with_means(round, 1e10)),
          stacked(with_collinear_column(round, 3), times(round, 1e-10))})
        expect_streams(x);
}

TEST(Contract, HoldsForAStreamWhoseColumnsAreConstantAtFirstOrAlways) {
    const Matrix later = ordinary_data(n / 2, p);
    const Matrix constant = with_constant_column(with_constant_column(later, 1, 0.1), 3, 0);
    Matrix one_last_place = stacked(constant, constant);
    one_last_place(n - 2, 1) = std::nextafter(0.1, 1.0);
    for (const Matrix& x :
         {stacked(constant, later), stacked(later, constant), stacked(constant, constant),
          stacked(Matrix(n / 2, p, 7), later), stacked(Matrix(n / 2, p, 7), Matrix(n / 2, p, 8)),
          Matrix(n, p, 0.1), one_last_place})
        expect_streams(x, {.scale = true});
}

TEST(Contract, HoldsForAStreamWhoseMagnitudeChanges) {
    Random random(4);
    const Matrix x = ordinary_data(n / 2, p);
    for (const auto& [first, second] :
         {std::pair(1.0, 1e100), {1e100, 1.0}, {1e-150, 1e-50}, {1e-140, 1e150}, {0.0, 1e-150}})
        expect_streams(stacked(times(x, first), times(x, second)));
    for (const auto& [first, second] :
         {std::pair(1e-300, 1e-200), {1e249, 1e149}, {1e-310, 1e-300}})
        expect_streams(stacked(times(x, first), times(x, second)), {.scale = true});
    expect_streams(stacked(with_column_sizes(x, 100, random), with_column_sizes(x, 100, random)),
                   {.scale = true});
}

TEST(Contract, HoldsForAStreamWithWeightsMasksAndEveryOption) {
    Random random(5);
    Matrix x = with_drift(with_collinear_column(ordinary_data(n, p), 3), 50);
    std::vector<double> weights = real_weights(n, 3, random), fading(n);
    for (Size i = 0; i < n; ++i) {
        x(i, 2) = rubbish(i);
        fading[i] = std::pow(0.4, n - i);
    }
    const std::vector<double> mask{2, 1, 0, 1, 0.5};
    expect_streams(x, {.ddof = 0, .row_weights = fading, .column_weights = mask});
    for (Size i = 0; i < n; ++i)
        if (i < n / 3 || i % 7 == 0) {
            weights[i] = 0;
            x(i, 0) = rubbish(i);
        }
    for (Settings settings :
         {Settings{.components = 2, .whiten = true},
          {.fraction = 0.999, .scale = true},
          {.center = false},
          {.center_vector = {1, 2, 3, 4, 1e9}, .scale_vector = {1, 1e-6, 1, 1e3, 1}}}) {
        settings.row_weights = weights;
        settings.column_weights = mask;
        expect_streams(x, settings);
    }
}

TEST(Contract, HoldsForAStreamOfManyColumns) {
    Random random(6);
    for (const Size rows : {2, 30}) {
        const Matrix x = with_means(with_spectrum(rows, 100, geometric(rows, 1e9), random), 10);
        EXPECT_TRUE(accepts_from(Source::merged, Oracle(x, Type::float64), {}, rows));
    }
    expect_streams(with_collinear_column(with_drift(random.normal(n, 100), 1e3), 9),
                   {.threads = 3});
}

TEST(Contract, HoldsOverLongChainsAndTreesOfMerges) {
    Random random(7);
    constexpr Size parts = 512, rows = 2, repeats = 16384;
    for (const Real condition : {3.0L, 1e13L}) {
        const Oracle oracle(
            with_means(with_spectrum(parts * rows, 4, geometric(4, condition), random), 1),
            Type::float64, {}, repeats);
        const Array x(oracle.data());
        std::vector<Stream> tree(parts);
        const Stream onward = make_stream(4);
        Stream backward = make_stream(4);
        for (Size part = 0; part < parts; ++part) {
            push_repeatedly(tree[part] = make_stream(4), x, part * rows, rows, repeats, repeats);
            merge(onward, tree[part]);
            Stream next = resumed(saved(tree[part]));
            merge(next, backward);
            backward = std::move(next);
        }
        for (Size step = 1; step < parts; step *= 2)
            for (Size part = 0; part < parts; part += 2 * step)
                merge(tree[part], tree[part + step]);
        EXPECT_TRUE(oracle.accepts(solve(onward).get(), {}));
        EXPECT_TRUE(oracle.accepts(solve(backward).get(), {}));
        EXPECT_TRUE(oracle.accepts(solve(tree[0]).get(), {}));
    }
}

// The same rows again and again make the same rounding errors, which then add up.
TEST(Contract, HoldsForAStreamOfMillionsOfRows) {
    Random random(8);
    constexpr Size repeats = 4096;
    for (const Real condition : {250.0L, 1e15L}) {
        const Oracle oracle(
            with_means(with_spectrum(1000, p, geometric(p, condition), random), 0.1), Type::float64,
            {}, repeats);
        const Array x(oracle.data());
        const Stream pushed = make_stream(p), merged = make_stream(p), part = make_stream(p);
        push_repeatedly(pushed, x, 0, 1000, repeats, 1);
        push_repeatedly(part, x, 0, 1000, 32, 32);
        for (Size repeat = 0; repeat < repeats; repeat += 32) merge(merged, part);
        EXPECT_TRUE(oracle.accepts(solve(pushed).get(), {}));
        EXPECT_TRUE(oracle.accepts(solve(merged).get(), {}));
    }
}

TEST(Stream, CanBeSolvedAtAnyTimeAndIsNotChangedByIt) {
    constexpr Size repeats = 1024;
    const Matrix data = with_collinear_column(ordinary_data(n, p), 2);
    const Array x(data);
    const Stream solved = make_stream(p), untouched = make_stream(p);
    Size first = 0;
    for (const Size end : {5, 6, 25, 26, 27, 70, 120}) {
        for (const Stream* const stream : {&solved, &untouched})
            push_repeatedly(*stream, x, first, end - first, repeats, 256);
        EXPECT_TRUE(Oracle(row_range(data, 0, end), Type::float64, {}, repeats)
                        .accepts(solve(solved).get(), {}))
            << end;
        first = end;
    }
    EXPECT_TRUE(saved(solved) == saved(untouched));
}

TEST(Stream, CanBeSolvedWithOtherColumnWeightsThatKeepItsMask) {
    const Matrix x = with_constant_column(ordinary_data(n, p), 1, NAN);
    const Settings own{.column_weights = {1e-9, 0, 2, 1, 1}},
        other{.column_weights = {1, 0, 0, 1e-7, 3}};
    for (const Size repeats : {1, 1024}) {
        const Stream stream = make_stream(p, own);
        push_repeatedly(stream, Array(x), 0, n, repeats, 1);
        EXPECT_TRUE(Oracle(x, Type::float64, own, repeats).accepts(solve(stream).get(), own));
        EXPECT_TRUE(
            Oracle(x, Type::float64, other, repeats).accepts(solve(stream, other).get(), other));
    }
}

} // namespace
} // namespace tests
