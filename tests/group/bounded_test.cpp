// Streams of bounded rank whose columns are split, and the collective calls on their slices.
#include <cmath>

#include "group/ranks.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

constexpr Size n = 37, p = 30, max_rank = 6, k = 4;

// Where each rank's columns start, and the last rank's end.
using Cuts = std::vector<Size>;
const Cuts uneven{0, 7, 7, 29, p}, halves{0, 15, p}, alone{0, p};

// One rank's columns.
struct Strip {
    Size first, count;

    Strip(const Cuts& cuts, const Rank& rank)
        : first(cuts[rank.number]), count(cuts[rank.number + 1] - first) {}

    Matrix of(const Matrix& x) const {
        return tabulate(x.rows(), count, [&](Size i, Size j) { return x(i, first + j); });
    }

    Settings of(Settings settings) const {
        for (auto* const values : {&settings.column_weights, &settings.scale_vector})
            if (!values->empty())
                *values = std::vector(values->begin() + first, values->begin() + first + count);
        return settings;
    }
};

Outcomes on_strips(const Cuts& cuts, const std::function<Bytes(const Rank&, const Strip&)>& work) {
    return on_ranks(static_cast<int>(cuts.size()) - 1, [&](const Rank& rank) {
        return Outcome{.model = work(rank, Strip(cuts, rank))};
    });
}

Stream open_slice(const Rank& rank, const Strip& strip, const Settings& settings = {}) {
    prinax_stream* stream = nullptr;
    require_ok(rank.open(PRINAX_SPLIT_COLUMNS, strip.count,
                         bounded_options(max_rank, strip.of(settings), true).get(), &stream));
    return Stream(stream);
}

void push_strip(const Rank& rank, const Stream& stream, const Matrix& strip, Size first, Size end,
                const std::vector<double>& weights = {}) {
    for (Size count = 1; first < end; first += count, count *= 2) {
        count = std::min(count, end - first);
        require_ok(rank.push(stream.get(), input(Array(row_range(strip, first, count))),
                             weights.empty() ? nullptr : weights.data() + first, 1));
    }
}

Bytes solved(const Rank& rank, const Stream& stream, bool center = true) {
    prinax_model* model = nullptr;
    require_ok(
        rank.solve(stream.get(), make_options({.components = k, .center = center}).get(), &model));
    return saved(Model(model).get());
}

template <class Owner, class Load, class Join>
Owner joined(const Outcomes& outcomes, Load load, Join join) {
    std::vector<Owner> owners;
    std::vector<typename Owner::pointer> slices(outcomes.size());
    for (std::size_t i = 0; i < slices.size(); ++i) {
        require_ok(load(outcomes[i].model.data(), std::ssize(outcomes[i].model), &slices[i]));
        owners.emplace_back(slices[i]);
    }
    typename Owner::pointer whole = nullptr;
    require_ok(join(slices.data(), std::ssize(slices), &whole));
    return Owner(whole);
}

Model joined_model(const Outcomes& outcomes) {
    return joined<Model>(outcomes, prinax_model_load_buffer, prinax_model_join);
}

Matrix within_rank(Real condition, Size columns = p) {
    Random random(1);
    Vector values = geometric(max_rank, condition);
    values.resize(std::min(n, columns), 0);
    return with_spectrum(n, columns, values, random);
}

// Rows this wide are regressed over a sample of the columns, to which every rank gives its share.
TEST(SplitStreams, MeetTheContractWhereTheySampleTheColumns) {
    constexpr Size width = 900;
    const Matrix x = within_rank(1e9, width);
    const Model model =
        joined_model(on_strips({0, 1, 1, 600, width}, [&](const Rank& rank, const Strip& strip) {
            const Stream stream = open_slice(rank, strip);
            push_strip(rank, stream, strip.of(x), 0, n);
            return solved(rank, stream);
        }));
    EXPECT_TRUE(Oracle(x, Type::float64).accepts(model.get(), {.components = k}));
}

TEST(SplitStreams, MeetTheContractWithinTheirRank) {
    Random random(2);
    Settings settings{.components = k,
                      .scale_vector = real_weights(p, 1, random),
                      .row_weights = whole_weights(n, random),
                      .column_weights = real_weights(p, 1, random)};
    settings.column_weights[29] = 0;
    const Matrix x = with_constant_column(within_rank(1e7), 29, NAN);
    for (const Cuts& cuts : {uneven, halves, alone}) {
        settings.center = cuts != halves;
        const Model model = joined_model(on_strips(cuts, [&](const Rank& rank, const Strip& strip) {
            const Stream stream = open_slice(rank, strip, settings);
            push_strip(rank, stream, strip.of(x), 0, n, settings.row_weights);
            return solved(rank, stream, settings.center);
        }));
        EXPECT_TRUE(Oracle(x, Type::float64, settings).accepts(model.get(), settings));
        EXPECT_TRUE(
            near(stream_scores(model.get()), transform(model.get(), Array(x)).values(), 1e-10));
    }
}

TEST(SplitStreams, RestartOnOtherRanksWithinTheirBound) {
    const Matrix x = ordinary_data(n, p);
    const Outcomes checkpoints = on_strips(uneven, [&](const Rank& rank, const Strip& strip) {
        const Stream stream = open_slice(rank, strip);
        push_strip(rank, stream, strip.of(x), 0, 20);
        return saved(stream);
    });
    const auto whole = joined<Stream>(checkpoints, prinax_stream_load_buffer, prinax_stream_join);
    const Model model = joined_model(on_strips(halves, [&](const Rank& rank, const Strip& strip) {
        prinax_stream* slice = nullptr;
        require_ok(prinax_stream_slice(whole.get(), strip.first, strip.count, &slice));
        const Stream stream(slice);
        push_strip(rank, stream, strip.of(x), 20, n);
        return solved(rank, stream);
    }));
    const reference::Pca exact = Oracle(x, Type::float64).exact();
    EXPECT_NEAR(prinax_model_total_variance(model.get()) / exact.total_variance, 1, 1e-13);
    for (Size j = 0; j < k; ++j) {
        const Real shortfall = exact.variances[j] - prinax_model_variances(model.get())[j];
        EXPECT_GT(shortfall, 0);
        EXPECT_LT(shortfall, prinax_model_variance_bound(model.get()));
    }
}

TEST(SplitStreams, AreAsTheyWereAfterOneRanksBadBatch) {
    const Matrix x = ordinary_data(n, p),
                 spoilt = stacked(x, with_constant_column(row_range(x, 0, 1), 20, NAN));
    on_strips(uneven, [&](const Rank& rank, const Strip& strip) {
        const Stream stream = open_slice(rank, strip);
        push_strip(rank, stream, strip.of(x), 0, 9);
        const Bytes before = saved(stream);
        const auto pushing = [&](const Matrix& rows, const double* weights = nullptr) {
            return rank.push(stream.get(), input(Array(rows)), weights, 1);
        };
        const bool odd = rank.number == 2;
        const double weight = odd ? 2 : 1;
        EXPECT_TRUE(bad_data(pushing(strip.of(spoilt)), {"NaN", "row 37", "column 20"}));
        EXPECT_TRUE(bad_argument(pushing(odd ? x : strip.of(x)), {"30 columns"}));
        EXPECT_TRUE(bad_argument(pushing(row_range(strip.of(x), 0, odd ? 2 : 1)), {"rows of x"}));
        EXPECT_TRUE(bad_argument(pushing(row_range(strip.of(x), 0, 1), &weight), {"weights"}));
        EXPECT_TRUE(bad_argument(
            prinax_stream_push(stream.get(), input(Array(strip.of(x))), nullptr, 1), {"slice"}));
        EXPECT_EQ(saved(stream), before);
        return Bytes();
    });
}

TEST(SplitStreams, NeedTheSplitThatTheyWereOpenedWith) {
    on_strips(halves, [&](const Rank& rank, const Strip& strip) {
        const Array x(strip.of(ordinary_data(n, p)));
        prinax_stream* opened = nullptr;
        EXPECT_TRUE(
            bad_argument(rank.open(PRINAX_SPLIT_COLUMNS, 15, nullptr, &opened), {"max_rank"}));
        EXPECT_TRUE(bad_argument(rank.open(PRINAX_SPLIT_ROWS, 15 + rank.number, nullptr, &opened),
                                 {"differ in columns"}));
        require_ok(rank.open(PRINAX_SPLIT_ROWS, 15, nullptr, &opened));
        EXPECT_TRUE(bad_argument(rank.push(Stream(opened).get(), input(x), nullptr, 1),
                                 {"splits the rows"}));

        const Stream own = make_bounded_stream(15, max_rank);
        push(own, input(x));
        prinax_model* model = nullptr;
        EXPECT_TRUE(bad_argument(rank.solve(own.get(), nullptr, &model), {"columns split"}));
        return Bytes();
    });
}

// The calls on a whole model are judged against their definitions in tests/stats.
TEST(Slices, ProjectDiagnoseAndRotateAsTheWholeDoes) {
    Random random(3);
    const Matrix x = ordinary_data(n, p);
    const Settings settings{.components = k, .column_weights = real_weights(p, 1, random)};
    // One rank fits, since others may have other kernel sets.
    const Model whole = joined_model(
        on_strips(alone, [&](const Rank&, const Strip&) { return saved(fit(x, settings).get()); }));
    Array projection(n, p), t2(n, 1), q(n, 1), rotation(k, k), patterns(k, p);
    require_ok(prinax_project(whole.get(), input(Array(x)), output(projection), 3, 1));
    require_ok(prinax_diagnose(whole.get(), input(Array(x)), nullptr, output(t2), output(q), 3, 1));
    require_ok(
        prinax_model_varimax(whole.get(), 1, output(rotation), output(patterns), nullptr, 0, 1));

    on_strips(uneven, [&](const Rank& rank, const Strip& strip) {
        prinax_model* cut = nullptr;
        require_ok(prinax_model_slice(whole.get(), strip.first, strip.count, &cut));
        const Model slice(cut);
        const Array part(strip.of(x));
        Array own_projection(n, strip.count), own_t2(n, 1), own_q(n, 1), own_rotation(k, k),
            own_patterns(k, strip.count);
        require_ok(rank.project(cut, input(part), output(own_projection), 3, 1));
        require_ok(rank.diagnose(cut, input(part), nullptr, output(own_t2), output(own_q), 3, 1));
        require_ok(rank.varimax(cut, 1, output(own_rotation), output(own_patterns), nullptr, 0, 1));
        EXPECT_TRUE(near(own_projection.values(), strip.of(projection.values()), 1e-11));
        EXPECT_TRUE(near(own_t2.values(), t2.values(), 1e-11));
        EXPECT_TRUE(near(own_q.values(), q.values(), 1e-9));
        EXPECT_TRUE(near(own_rotation.values(), rotation.values(), 1e-10));
        EXPECT_TRUE(near(own_patterns.values(), strip.of(patterns.values()), 1e-9));

        const Array spoilt(strip.of(with_constant_column(x, 20, NAN)));
        EXPECT_TRUE(
            bad_data(rank.diagnose(cut, input(spoilt), nullptr, nullptr, output(own_q), 0, 1),
                     {"NaN", "column 20"}));
        return Bytes();
    });
}

} // namespace
} // namespace tests
