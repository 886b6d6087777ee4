#include "support/sparse.hpp"

#include <cmath>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr std::array<std::array<Size, 2>, 2> tall_and_wide{{{70, 19}, {14, 53}}};

// Fits, transforms and finds the covariance of x in `count` formats.
void expect_every_call(Type type, const Matrix& x, const Settings& settings, Size first,
                       Size count) {
    const Oracle oracle(x, type, settings);
    const Model model = fit(input(Array(x, type)), settings);
    for (Size turn = first; turn < first + count; ++turn) {
        Sparse sparse(x, type, format_number(turn));
        SCOPED_TRACE(testing::Message() << sparse.format << ", " << type << ", " << settings);
        expect_sparse_contract(type, x, settings, turn);
        EXPECT_TRUE(oracle.accepts_covariance(sparse.view(), settings, layout_number(turn)));
        Array scores(x.rows(), prinax_model_components(model.get()), all_types[turn / 2 % 2],
                     layout_number(turn));
        require_ok(prinax_transform(model.get(), sparse.view(), output(scores), 0, 0, 0));
        EXPECT_TRUE(oracle.accepts_scores(model.get(), oracle.data(), scores, settings.whiten));
    }
}

TEST(Sparse, IsReadInEveryFormat) {
    for (const auto& [n, p] : tall_and_wide) {
        Random random(n);
        expect_every_call(Type::float64, thinned(ordinary_data(n, p), 0.3, random), {}, 0,
                          format_count);
    }
}

TEST(Sparse, IsReadInEveryType) {
    Size turn = 0;
    for (const auto& [n, p] : tall_and_wide) {
        const Matrix x = sparse_counts(n, p, 0.3);
        expect_every_call(Type::float32, times(x, 0.1), {}, 0, 6);
        for (const Type type : narrow_types)
            expect_every_call(type, x, {.components = 9}, 2 * turn++, 2);
    }
}

TEST(Sparse, TakesEveryOption) {
    Size turn = 0;
    for (const auto& [n, p] : tall_and_wide) {
        const std::vector<double> vector(p, 2.5);
        for (const Settings& settings : {Settings{.components = 1},
                                         {.fraction = 0.9, .whiten = true},
                                         {.center = false},
                                         {.scale = true, .ddof = 0},
                                         {.center_vector = vector, .scale_vector = vector}})
            expect_every_call(Type::float64, sparse_counts(n, p, 0.3), settings, 2 * turn++, 2);
    }
}

TEST(Sparse, AFullColumnWithAHugeMeanCostsNoAccuracy) {
    Random random(1);
    for (const auto& [n, p] : tall_and_wide)
        for (const auto& [type, mean] :
             {std::pair(Type::float64, 1e13), {Type::float32, 1e6}, {Type::int32, 2e9}}) {
            Matrix x = with_constant_column(sparse_counts(n, p, 0.3), 7, mean);
            for (Real& element : x.column(2)) element = mean + 30 * random.normal();
            for (const bool scale : {false, true})
                expect_every_call(type, x, {.scale = scale}, 0, 6);
        }
}

TEST(Sparse, AFullColumnWithATinySpreadKeepsItsScoresBesideLargeColumns) {
    Random random(3);
    Matrix x = sparse_counts(70, 5, 0.3);
    for (Real& element : x.column(2)) element = 10 + 1e-6 * random.normal();
    expect_every_call(Type::float64, x, {.whiten = true}, 0, 2);
}

// Each of the first columns was switched on at some time, and what came before has all but been
// forgotten.
TEST(Sparse, SteepWeightsCostNoAccuracy) {
    for (const auto& [n, p, fall] :
         {std::tuple<Size, Size, double>(1000, 6, 0.9), {300, 6, 0.2}, {12, 40, 1e-9}}) {
        Matrix x = sparse_counts(n, p, 0.3);
        Settings settings{.ddof = 0, .row_weights = std::vector<double>(n)};
        for (Size i = 0; i < n; ++i) {
            const Size age = n - 1 - i;
            settings.row_weights[i] = std::pow(fall, age);
            x(i, 0) = age < 7 * n / 10 ? 1 : 0;
            x(i, 1) = age < 4 * n / 10 ? 0.3 : 0;
            x(i, 2) = age < 9 * n / 10 ? -7e5 : 0;
        }
        for (const bool scale : {false, true}) {
            settings.scale = scale;
            expect_sparse_contract(Type::float64, x, settings);
            const Oracle oracle(x, Type::float64, settings);
            EXPECT_TRUE(oracle.accepts_covariance(Sparse(x).view(), settings));
            const Model model = fit(x, settings);
            Array scores(n, prinax_model_components(model.get()));
            require_ok(prinax_transform(model.get(), Sparse(x).view(), output(scores), 0, 0, 0));
            EXPECT_TRUE(oracle.accepts_scores(model.get(), oracle.data(), scores, false));
        }
    }
}

// So few entries are multiplied in pairs. The rows sum to nearly 1, so that the least component
// lies along the mean, where the most cancels.
TEST(Sparse, VerySparseDataMeetTheContractOnTheDirectRoutes) {
    Random random(4);
    for (const auto& [n, p] : {std::pair<Size, Size>(600, 120), {120, 600}}) {
        Matrix x(n, p);
        for (Size i = 0; i < n; ++i)
            for (int entry = 0; entry < 2; ++entry)
                x(i, random.integer(1, p - 1)) += 0.5 + 3e-3 * random.normal();
        const Oracle plain(x, Type::float64);
        for (Real& element : x.column(0)) element = 1e9 + random.normal();
        const Settings settings{.scale = true, .row_weights = real_weights(n, 1, random)};
        const Oracle awkward(x, Type::float64, settings);
        for (Size turn = 0; turn < 6; ++turn) {
            const Format format = format_number(turn);
            EXPECT_TRUE(plain.accepts_fit(Sparse(plain.data(), Type::float64, format).view(), {}))
                << format;
            EXPECT_TRUE(awkward.accepts_fit(Sparse(x, Type::float64, format).view(), settings))
                << format;
        }
    }
}

TEST(Sparse, RowsAndColumnsMayBeEmpty) {
    for (const auto& [n, p] : tall_and_wide) {
        Matrix x = sparse_counts(n, p, 0.3);
        for (const Size j : {Size{0}, Size{5}, p - 1}) x = with_constant_column(x, j, 0);
        for (const Size i : {Size{0}, Size{3}, n - 1})
            x = transposed(with_constant_column(transposed(x), i, 0));
        for (const bool scale : {false, true})
            expect_every_call(Type::float64, x, {.scale = scale}, 0, 6);
    }
}

TEST(Sparse, AMatrixMayHaveOneEntryOrNone) {
    for (const auto& [n, p] : {std::pair(2, 1), {9, 5}, {5, 9}})
        for (const Real value : {0, 3}) {
            Matrix x(n, p);
            x(n - 1, 0) = value;
            expect_every_call(Type::float64, x, {}, 0, 6);
        }
}

TEST(Sparse, TransformsNewRowsOrNone) {
    Random random(2);
    // The new rows lack most of a column that was full.
    Matrix x = sparse_counts(60, 25, 0.3);
    for (Real& element : x.column(4)) element = 1e9 + random.normal();
    const Oracle oracle(x, Type::float64);
    const Model model = fit(x);
    for (const Size rows : {0, 1, 2, 41})
        for (Size turn = 0; turn < 6; ++turn) {
            const Matrix fresh = sparse_counts(rows, 25, 0.2);
            Sparse sparse(fresh, Type::float64, format_number(turn + rows));
            Array scores(rows, random.integer(1, 25));
            require_ok(prinax_transform(model.get(), sparse.view(), output(scores),
                                        scores.columns(), PRINAX_WHITEN_YES, 0));
            EXPECT_TRUE(oracle.accepts_scores(model.get(), fresh, scores, true)) << sparse.format;
        }
}

TEST(Sparse, IsRightOverSeveralSlabsAndThreads) {
    for (const bool tall : {true, false}) {
        const Matrix x = tall ? sparse_counts(70000, 8, 0.2) : sparse_counts(8, 70000, 0.2);
        const Oracle oracle(x, Type::float64);
        for (const Size turn : {0, 1, 4, 5}) {
            Sparse sparse(x, Type::float64, format_number(turn));
            for (const Settings& settings :
                 {Settings{.components = 2, .threads = 1},
                  {.components = 2, .threads = 3, .route = PRINAX_ROUTE_SVD}})
                EXPECT_TRUE(oracle.accepts_fit(sparse.view(), settings)) << sparse.format;
        }
    }
}

TEST(Sparse, FitsInAWorkspace) {
    const Matrix x = sparse_counts(40, 9, 0.3);
    const Oracle oracle(x, Type::float64);
    const Workspace workspace = make_workspace();
    for (Size turn = 0; turn < 6; ++turn) {
        Sparse sparse(x, Type::float64, format_number(turn));
        const prinax_model* model = nullptr;
        require_ok(prinax_workspace_fit(workspace.get(), sparse.view(), nullptr, &model, nullptr));
        EXPECT_TRUE(oracle.accepts(model, {})) << sparse.format;
    }
}

} // namespace
} // namespace tests
