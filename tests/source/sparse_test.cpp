#include "support/sparse.hpp"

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
