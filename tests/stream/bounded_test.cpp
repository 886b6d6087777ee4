// Streams of bounded rank.
#include <cmath>

#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

constexpr Size n = 47, p = 61, rank = 8;

// Of exactly this rank, but for rounding, once they are centred.
Matrix of_rank(Size count, Real condition, Size rows = n, Size columns = p) {
    Random random(count);
    Vector values = geometric(count, condition);
    values.resize(std::min(rows, columns), 0);
    return with_spectrum(rows, columns, values, random);
}

Stream bounded(const Array& x, Size batch, const Settings& settings = {}, Size max_rank = rank) {
    Stream stream = make_bounded_stream(x.columns(), max_rank, settings, true);
    for (Size first = 0; first < x.rows(); first += batch)
        push_rows(stream, x, first, std::min(batch, x.rows() - first), settings);
    return stream;
}

void expect_exact(const Matrix& x, Settings settings = {}, Type type = Type::float64) {
    if (settings.fraction == 0) settings.components = rank - 1;
    const Oracle oracle(x, type, settings);
    for (const Size batch : {Size{1}, Size{5}, rank, x.rows()}) {
        const Model model =
            solve(bounded(Array(x, type, layout_number(batch)), batch, settings), settings);
        EXPECT_TRUE(oracle.accepts(model.get(), settings)) << "in batches of " << batch;
        const Matrix scores =
            reference::standardise(reference::rows_of(oracle.data(), oracle.exact().rows),
                                   oracle.exact().columns) *
            axes_of(model.get());
        EXPECT_TRUE(near(stream_scores(model.get()), scores,
                         contract_for(type).tau * oracle.exact().singular_values[0]));
    }
}

TEST(BoundedStream, MeetsTheContractWithinItsRank) {
    for (const Real condition : {3.0, 1e4, 1e8, 1e13}) expect_exact(of_rank(rank, condition));
    expect_exact(of_rank(3, 10));
    expect_exact(of_rank(rank, 100), {}, Type::float32);
    expect_exact(of_rank(rank, 100), {.fraction = 0.95});
    expect_exact(ordinary_data(rank, p));
    expect_exact(ordinary_data(n, rank - 1));
    expect_exact(Matrix(n, p, 3));
}

TEST(BoundedStream, TakesAnyMagnitude) {
    for (const Real size : {1e-140, 1e140}) expect_exact(times(of_rank(rank, 1e6), size));
    expect_exact(with_means(ordinary_data(n, rank), 1e11));
}

TEST(BoundedStream, TakesWeightsMasksCentresAndScales) {
    Random random(1);
    const Matrix x = with_means(of_rank(rank, 1e3), 2);
    expect_exact(x, {.center = false});
    expect_exact(x, {.center_vector = real_weights(p, 1, random),
                     .scale_vector = real_weights(p, 1, random)});
    std::vector<double> columns = real_weights(p, 1, random), rows = real_weights(n, 2, random);
    columns[4] = rows[9] = 0;
    expect_exact(with_constant_row(with_constant_column(x, 4, NAN), 9, INFINITY),
                 {.row_weights = rows, .column_weights = columns});
}

TEST(BoundedStream, SharesWideRowsAmongThreads) {
    expect_exact(of_rank(rank, 1e7, 20, 9000), {.threads = 3});
}

// Rows this wide are regressed on the kept ones, over a sample of the columns.
constexpr Size sampled_width = 64 * (2 * rank + 1);

// The first rows have one component, and each further `every` rows bring another, far smaller.
// Those from number `local` on lie in one column each, which a sample is likely to miss.
Matrix emerging(Size every, Size local) {
    Random random(every);
    const Matrix sizes = tabulate(n, rank - 1, [&](Size i, Size c) -> Real {
        return i < c * every ? 0 : random.uniform(-1, 1) * std::pow(0.03L, c);
    });
    return sizes * tabulate(rank - 1, sampled_width, [&](Size c, Size j) -> Real {
               return c < local ? random.uniform(-1, 1) : j == 101 * c ? 30 : 0;
           });
}

TEST(BoundedStream, MeetsTheContractWhereItSamplesTheColumns) {
    for (const Real condition : {3.0, 1e13})
        expect_exact(of_rank(rank, condition, 35, sampled_width));
    expect_exact(of_rank(2, 10, 35, sampled_width));
    for (const Size every : {0, 6})
        for (const Size local : {Size{1}, rank}) expect_exact(emerging(every, local));
}

// No fold drops more than the first value past the rank, so small losses are not rounded up.
TEST(BoundedStream, BoundFollowsASteepSpectrum) {
    for (const Size columns : {p, sampled_width})
        for (const Real condition : {1e8, 1e13}) {
            const Matrix x = of_rank(rank + 3, condition, n, columns);
            const Real dropped = Oracle(x, Type::float64).exact().variances[rank];
            const Real bound = prinax_model_variance_bound(solve(bounded(Array(x), 5)).get());
            EXPECT_GT(bound, dropped / 10);
            EXPECT_LT(bound, dropped * (n / Real{rank}));
        }
}

// Rows in random batches go to random streams, which are then merged.
Stream scattered(const Array& x, Size max_rank, const Settings& settings, Random& random) {
    std::vector<Stream> streams(random.integer(1, 4));
    for (Stream& stream : streams) stream = make_bounded_stream(x.columns(), max_rank, settings);
    const Size largest = random.integer(1, 3 * max_rank);
    for (Size first = 0, count = 0; first < x.rows(); first += count) {
        count = std::min(random.integer(1, largest), x.rows() - first);
        push_rows(streams[random.integer(0, std::ssize(streams) - 1)], x, first, count, settings);
    }
    for (; streams.size() > 1; streams.pop_back())
        merge(streams[random.integer(0, std::ssize(streams) - 2)], streams.back());
    return std::move(streams[0]);
}

TEST(BoundedStream, KeepsItsBoundInASeededSearch) {
    int lossy = 0;
    for (Size seed = 0; seed < 480; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const bool wide = seed >= 400; // enough to be sampled
        const Size rows = random.integer(3, wide ? 30 : 60),
                   columns = wide ? random.integer(600, 700) : random.integer(2, 40),
                   max_rank = random.integer(1, wide ? 4 : 12);
        const auto spectra = catalogue_of_spectra(std::min(rows, columns));
        Matrix x = with_spectrum(rows, columns, spectra[seed % spectra.size()].values, random);
        if (random.chance(0.3)) x = sorted_by_first_column(x);
        if (random.chance(0.2)) x = with_drift(x, 10);
        if (random.chance(0.3)) x = with_means(x, 100);
        Settings settings{.center = random.chance(0.7), .ddof = 0};
        if (random.chance(0.4))
            settings.row_weights = real_weights(rows, random.uniform(0, 8), random);
        if (random.chance(0.3)) settings.column_weights = real_weights(columns, 1, random);
        if (random.chance(0.3)) settings.scale_vector = real_weights(columns, 1, random);

        const Model model = solve(scattered(Array(x), max_rank, settings, random), settings);
        const Oracle oracle(x, Type::float64, settings);
        const reference::Pca& exact = oracle.exact();
        const Real bound = prinax_model_variance_bound(model.get());
        for (Size j = 0; j < prinax_model_components(model.get()); ++j) {
            const Real found = prinax_model_variances(model.get())[j],
                       deviation = std::sqrt(exact.variances[j]),
                       slack = 1e-9 * deviation + 100 * 0x1p-53 * std::sqrt(exact.variances[0]);
            EXPECT_LE(std::sqrt(found), deviation + slack) << j;
            EXPECT_GE(std::sqrt(found + bound), deviation - slack) << j;
            lossy += found < 0.999 * exact.variances[j] && deviation > 1e3 * slack;
        }
        EXPECT_LE(bound, 1.02 * exact.total_variance);
        EXPECT_NEAR(prinax_model_total_variance(model.get()), exact.total_variance,
                    1e-12 * exact.total_variance);
        for (Size j = 0; j < columns; ++j) {
            const reference::Column& column = exact.columns[j];
            EXPECT_NEAR(prinax_model_column_variances(model.get())[j], column.variance,
                        1e-12 * column.variance);
            EXPECT_NEAR(prinax_model_means(model.get())[j], column.mean,
                        1e-14 * (std::abs(column.mean) + std::sqrt(column.variance)));
        }
    }
    EXPECT_GT(lossy, 100) << "the search must put the bound to the test";
}

// The rows 3 e1, 2 e2 and e3, each with its opposite: rank 2 drops the last pair's scatter of 2.
TEST(BoundedStream, BoundIsTheLargestEigenvalueDropped) {
    const Matrix x{{3, 0, 0}, {-3, 0, 0}, {0, 2, 0}, {0, -2, 0}, {0, 0, 1}, {0, 0, -1}};
    const Model model = solve(bounded(Array(x), 1, {}, 2));
    EXPECT_NEAR(prinax_model_variance_bound(model.get()), 2.0 / 5, 1e-12);
    EXPECT_NEAR(prinax_model_noise_variance(model.get()), 2.0 / 5, 1e-12);
    EXPECT_TRUE(
        near(row_of(prinax_model_ratios(model.get()), 2), {{18.0L / 28, 8.0L / 28}}, 1e-14));
    EXPECT_EQ(prinax_model_variance_bound(fit(x).get()), 0);
}

TEST(BoundedStream, MergesKeepTheScoresInOrder) {
    const Matrix x = with_means(of_rank(rank, 50), 3);
    const Stream stream = bounded(Array(row_range(x, 0, 19)), 4);
    merge(stream, bounded(Array(row_range(x, 19, 21)), 21));
    push(stream, input(Array(row_range(x, 40, n - 40))));
    const Model model = solve(stream, {.whiten = true});
    EXPECT_TRUE(
        Oracle(x, Type::float64).accepts(model.get(), {.components = rank, .whiten = true}));
    EXPECT_TRUE(near(stream_scores(model.get()), transform(model.get(), Array(x)).values(), 1e-10));
}

TEST(BoundedStream, GivesTheSameBitsInAnyBatchesAndAfterAnyCheckpoint) {
    const Array x(ordinary_data(n, p));
    const Bytes expected = saved(bounded(x, n));
    for (Size cut = 0; cut <= n; cut += 3) {
        Stream stream = make_bounded_stream(p, rank, {}, true);
        push_rows(stream, x, 0, cut);
        stream = resumed(saved(stream));
        push_rows(stream, x, cut, n - cut);
        EXPECT_EQ(saved(stream), expected) << cut;
    }
}

TEST(BoundedStream, IsAsItWasAfterABadBatch) {
    const Stream stream = bounded(Array(ordinary_data(11, p)), 4);
    const Bytes before = saved(stream);
    for (const Size row : {Size{0}, Size{6}, n - 1}) {
        Array x(ordinary_data(n, p));
        x.set(row, 7, NAN);
        EXPECT_TRUE(bad_data(prinax_stream_push(stream.get(), input(x), nullptr, 0),
                             {"NaN", "row " + std::to_string(row), "column 7"}));
    }
    // The second of these rows starts a whole lot, which would be folded without a copy.
    Array huge(ordinary_data(n, p));
    huge.set(2, 7, 1e251L);
    EXPECT_TRUE(bad_data(prinax_stream_push(stream.get(), input(huge), nullptr, 0),
                         {"1e+251", "row 2", "column 7"}));
    EXPECT_TRUE(bad_argument(prinax_stream_push(stream.get(), input(Array(2, 3)), nullptr, 0),
                             {"3 columns"}));
    EXPECT_EQ(saved(stream), before);
}

TEST(BoundedStream, RefusesWhatItCannotKnow) {
    prinax_stream* opened = nullptr;
    const auto opening = [&](Size columns, const Options& options) {
        return prinax_stream_create(columns, options.get(), &opened);
    };
    EXPECT_TRUE(
        bad_argument(opening(p, bounded_options(rank, {.scale = true})), {"unit variance"}));
    EXPECT_TRUE(
        bad_argument(opening(p, bounded_options(rank, {.rule = PRINAX_RULE_MLE})), {"rule"}));
    EXPECT_TRUE(
        bad_argument(opening(p, bounded_options(0, {}, true)), {"keep_scores", "max_rank"}));
    EXPECT_TRUE(refused(opening(10'000'000, make_options()), PRINAX_ERROR_MEMORY, {"max_rank"}));
    EXPECT_TRUE(refused(opening(10'000'000, bounded_options(1'000'000)), PRINAX_ERROR_MEMORY,
                        {"max_rank"}));

    const Stream stream = bounded(Array(of_rank(30, 2)), n);
    const auto solving = [&](const Settings& settings) {
        prinax_model* model = nullptr;
        return prinax_stream_solve(stream.get(), make_options(settings).get(), &model);
    };
    const std::vector<double> twos(p, 2);
    EXPECT_TRUE(bad_argument(solving({.components = rank + 1}), {"max_rank is 8"}));
    EXPECT_TRUE(bad_argument(solving({.fraction = 0.9}), {"do not reach"}));
    EXPECT_TRUE(bad_argument(solving({.scale_vector = twos}), {"scale", "opened with"}));
    EXPECT_TRUE(bad_argument(solving({.column_weights = twos}), {"weights", "opened with"}));
    const auto merging = [&](const Stream& other) {
        return prinax_stream_merge(stream.get(), other.get(), 0);
    };
    EXPECT_TRUE(bad_argument(merging(make_stream(p)), {"max_rank"}));
    EXPECT_TRUE(bad_argument(merging(make_bounded_stream(p, 3)), {"max_rank 3"}));
    EXPECT_TRUE(bad_argument(merging(make_bounded_stream(p, rank)), {"keeps scores"}));
}

template <class Owner, class Cut, class Join>
void expect_cut_and_joined(const Owner& whole, Cut cut, Join join) {
    const auto slice = [&](const Owner& from, Size first, Size count) {
        typename Owner::pointer made = nullptr;
        require_ok(cut(from.get(), first, count, &made));
        return Owner(made);
    };
    const Owner left = slice(whole, 0, 20), none = slice(whole, 20, 0),
                right = slice(slice(whole, 10, p - 10), 20, p - 20);
    typename Owner::pointer joined = nullptr;
    require_ok(join(std::array{left.get(), none.get(), right.get()}.data(), 3, &joined));
    EXPECT_EQ(saved(Owner(joined).get()), saved(whole.get()));
    EXPECT_TRUE(
        bad_argument(join(std::array{right.get(), left.get()}.data(), 2, &joined), {"line up"}));
    EXPECT_TRUE(bad_argument(cut(right.get(), 19, 2, &joined), {"not within"}));
}

TEST(BoundedStream, SlicesAreCutAndJoinedWithoutLoss) {
    Random random(2);
    const Settings settings{.scale_vector = real_weights(p, 1, random)};
    const Stream stream = bounded(Array(ordinary_data(n, p)), 5, settings);
    expect_cut_and_joined(stream, prinax_stream_slice, prinax_stream_join);
    expect_cut_and_joined(solve(stream, {.names = std::vector<const char*>(p, "cell")}),
                          prinax_model_slice, prinax_model_join);
}

} // namespace
} // namespace tests
