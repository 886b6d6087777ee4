// The accuracy contract, on data that are hard in one way at a time.
#include "support/contract.hpp"

#include <cmath>

#include "support/data.hpp"

namespace tests {
namespace {

struct Shape {
    Size rows;
    Size columns;
};

// Narrow and blocked kernels, on both sides. A route is kept on the long side only up to order 512,
// which is slow, so the tests mostly stay well below that or above it.
constexpr std::array<Shape, 4> shapes{{{700, 5}, {130, 37}, {6, 90}, {35, 110}}};

TEST(Contract, HoldsAtEverySmallSize) {
    Random random(1);
    for (Size n = 1; n <= 18; ++n)
        for (Size p = 1; p <= 18; ++p)
            expect_contract(with_means(random.normal(n, p), 2), {.ddof = n == 1 ? 0.0 : 1.0},
                            {random.integer(1, std::min(n, p))});
}

TEST(Contract, HoldsInEveryLayoutOnEveryRoute) {
    for (const auto [n, p] : shapes)
        for (const Type type : all_types) {
            const Oracle oracle(ordinary_data(n, p), type);
            for (const Layout layout : all_layouts) {
                EXPECT_TRUE(oracle.accepts_fit(layout, {}));
                for (const prinax_route route : all_routes)
                    EXPECT_TRUE(oracle.accepts_fit(layout, {.components = 4, .route = route}));
            }
        }
}

TEST(Contract, HoldsWhenAStrideIsZero) {
    const Array line(Matrix{{1, 4, 2, 8, 5}});
    View view = input(line);
    view.rows = 5;
    view.row_stride = 0;
    const Matrix equal_rows = Matrix(5, 1, 1) * line.values();
    EXPECT_TRUE(Oracle(equal_rows, Type::float64).accepts_fit(view, {}));
    std::swap(view.row_stride, view.column_stride);
    EXPECT_TRUE(Oracle(transposed(equal_rows), Type::float64).accepts_fit(view, {}));
}

TEST(Contract, HoldsOverTheCatalogueOfSpectra) {
    Random random(2);
    for (const auto [n, p] : {Shape{40, 3}, {90, 24}, {20, 20}, {22, 60}}) {
        const Size m = std::min(n, p);
        for (const auto& [name, values] : catalogue_of_spectra(m)) {
            SCOPED_TRACE(name);
            expect_contract(with_spectrum(n, p, values, random), {}, {m / 8 + 1, 2 * m / 3});
        }
    }
}

TEST(Contract, HoldsNearOverflowAndUnderflow) {
    Random random(3);
    for (const auto [n, p] : {Shape{520, 6}, {8, 40}})
        for (const Real condition : {5.0L, 1e9L}) {
            const Matrix x = with_means(with_spectrum(n, p, geometric(6, condition), random), 2);
            for (const bool scale : {false, true}) {
                for (const Real size : {3e153L, 1e100L, 1e-100L, 1e-153L, 1e-160L})
                    expect_contract_in(Type::float64, times(x, size), {.scale = scale}, {2});
                for (const Real size : {1e37L, 1e19L, 1e-19L, 1e-36L})
                    expect_contract_in(Type::float32, times(x, size), {.scale = scale}, {2});
            }
        }
}

TEST(Contract, HoldsForScaledDataWhoseOwnVariancesAreOutOfRange) {
    for (const Real size : {1e300L, 1e-290L})
        for (const auto [n, p] : {Shape{50, 4}, {5, 30}})
            expect_contract_in(Type::float64, times(ordinary_data(n, p), size), {.scale = true});
}

TEST(Contract, HoldsUnderMeansFarLargerThanTheSpread) {
    Random random(4);
    for (const auto [n, p] : shapes)
        for (const Real condition : {5.0L, 1e6L}) {
            const Matrix x = with_spectrum(n, p, geometric(std::min(n, p), condition), random);
            for (const Real mean : {1e4L, 1e9L, 1e15L})
                expect_contract_in(Type::float64, with_means(x, mean), {.scale = mean == 1e9L});
            for (const Real mean : {1e3L, 4e6L})
                expect_contract_in(Type::float32, with_means(x, mean));
        }
}

TEST(Contract, HoldsInAnyOrderOfRows) {
    Random random(5);
    for (const auto [n, p] : {Shape{3000, 4}, {520, 34}, {12, 50}}) {
        const Matrix x = with_means(ordinary_data(n, p), 1e4);
        expect_contract(sorted_by_first_column(x));
        expect_contract(with_drift(x, 1e4));
        expect_contract(with_outlier(x, 0, 1e7));
        expect_contract(with_outlier(x, n - 1, 300));
    }
}

TEST(Contract, HoldsForLongRunsOfAFewDistinctRows) {
    Random random(6);
    const Matrix x = with_means(random.normal(60000, 3), 0.1);
    for (const Size distinct : {2, 5}) {
        const Matrix discrete = with_few_distinct_rows(x, distinct, random);
        expect_contract(discrete);
        expect_contract(sorted_by_first_column(discrete), {.components = 1});
    }
    expect_contract(transposed(with_few_distinct_rows(x, 4, random)), {.center = false});
}

TEST(Contract, HoldsWithConstantColumns) {
    for (const auto [n, p] : shapes) {
        const Matrix x =
            with_constant_column(with_constant_column(ordinary_data(n, p), 0, 0.1), p - 2, -3e12);
        expect_contract(x, {}, {2});
        expect_contract(x, {.scale = true, .whiten = true});
        expect_contract(with_constant_column(x, p - 2, 0), {.center = false, .scale = true});
    }
}

TEST(Contract, HoldsForAColumnThatDiffersInOneLastPlace) {
    for (const Type type : all_types)
        for (const auto [n, p] : shapes) {
            Matrix x = with_constant_column(ordinary_data(n, p), 1, 1);
            x(n - 2, 1) += 2 * unit_roundoff(type);
            expect_contract_in(type, x);
            expect_contract_in(type, x, {.scale = true});
            // This is no longer rounding, and so is scaled.
            x(n - 2, 1) += 16 * unit_roundoff(type) * std::ceil(std::sqrt(Real(n)));
            expect_contract_in(type, x, {.scale = true});
        }
}

TEST(Contract, HoldsWithCollinearAndRepeatedColumns) {
    for (const auto [n, p] : shapes) {
        Matrix x = with_collinear_column(ordinary_data(n, p), 2);
        expect_contract(x, {.whiten = true});
        std::ranges::copy(x.column(0), x.column(p - 1).begin());
        expect_contract(x, {.scale = true}, {std::min(n, p) - 1});
    }
}

TEST(Contract, HoldsForColumnsOfVeryDifferentSizes) {
    Random random(7);
    for (const auto [n, p] : {Shape{600, 7}, {210, 100}, {100, 130}}) {
        const Matrix x = with_column_sizes(random.normal(n, p), 8, random);
        expect_contract(x, {.components = 5});
        expect_contract(x, {.scale = true});
    }
}

// The paired tile starts at order 96, and must balance its columns afresh in each block of rows.
TEST(Contract, HoldsForColumnsWhoseSizeChangesLateInTheData) {
    Random random(8);
    Matrix x = random.normal(515, 98);
    for (Size j = 0; j < x.columns(); j += 3)
        for (Size i = 0; i < x.rows(); ++i) x(i, j) *= (i < 470) == (j % 2 == 0) ? 1e-6 : 1e5;
    expect_contract(x, {.components = 10, .center = false, .scale = true});
    expect_contract_in(Type::float64, transposed(x), {.components = 40});
}

// Long float32 data are summed in float32 if the last variance kept is over 1e-2 of the first.
TEST(Contract, HoldsForLongFloat32DataOnEitherSideOfTheLimitOfFloat32Arithmetic) {
    Random random(9);
    for (const Real last_variance : {0.1L, 1.3e-2L, 1.02e-2L, 0.9e-2L, 3e-3L, 1e-5L}) {
        const Matrix x =
            with_spectrum(6000, 10, geometric(10, 1 / std::sqrt(last_variance)), random);
        for (const Matrix& data : {with_means(x, 1000), with_few_distinct_rows(x, 40, random),
                                   with_means(transposed(x), 10)}) {
            const Oracle oracle(data, Type::float32);
            EXPECT_TRUE(oracle.accepts_fit(Layout::c, {}));
            EXPECT_TRUE(oracle.accepts_fit(Layout::fortran, {.components = 7}));
            EXPECT_TRUE(oracle.accepts_fit(Layout::c, {.fraction = 0.9}));
        }
    }
}

TEST(Contract, HoldsForLongFloat32DataOnThePairedTile) {
    Random random(10);
    Vector values = geometric(8, 7);
    values.resize(97, 0.05);
    const Matrix x = with_spectrum(1500, 97, values, random);
    for (const Matrix& data : {with_means(x, 50), transposed(x)})
        EXPECT_TRUE(Oracle(data, Type::float32).accepts_fit(Layout::c, {.components = 8}));
}

TEST(Contract, HoldsForLongFloat32DataThatASampleMisjudges) {
    const Matrix x = ordinary_data(5000, 6);
    for (const Real distance : {1e3L, 1e6L, 1e25L})
        expect_contract_in(Type::float32, with_outlier(x, 1, distance));
}

// The noise variance is a small difference from the total, which is a sum over all the columns.
TEST(Contract, HoldsForTheNoiseVarianceOfVeryWideData) {
    const Matrix column{{5e4}, {0.3}, {-0.4}}, other{{5e4}, {-0.4}, {0.3}};
    const Matrix x =
        tabulate(3, 20000, [&](Size i, Size j) { return (j % 2 == 0 ? column : other)(i, 0); });
    expect_contract_in(Type::float64, x, {.components = 1});
}

TEST(ContractAtLargeOrders, HoldsForTallData) {
    Random random(11);
    const Oracle oracle(with_means(random.normal(400, 330), 100), Type::float64);
    EXPECT_TRUE(oracle.accepts_fit(Layout::c, {.threads = 1}));
    EXPECT_TRUE(oracle.accepts_fit(Layout::fortran, {.components = 20, .threads = 3}));
    EXPECT_TRUE(oracle.accepts_fit(Layout::c, {.fraction = 0.3, .route = PRINAX_ROUTE_SVD}));
}

TEST(ContractAtLargeOrders, HoldsForIllConditionedAndClusteredData) {
    Random random(12);
    expect_contract_in(Type::float64, with_spectrum(150, 260, geometric(150, 1e12), random), {},
                       {50});
    Vector clusters(20, 1);
    clusters.resize(190, 0.25);
    clusters.resize(200, 1e-8);
    expect_contract_in(Type::float64, with_spectrum(230, 200, clusters, random), {}, {10, 30});
}

TEST(Contract, HoldsWithEveryCombinationOfOptions) {
    Random random(13);
    for (const auto [n, p] : {Shape{45, 7}, {7, 20}}) {
        const Matrix x = with_column_sizes(ordinary_data(n, p), 1, random);
        std::vector<double> vector(p);
        for (double& value : vector) value = random.uniform(0.1, 9);
        for (const int center : {0, 1, 2})
            for (const int scale : {0, 1, 2})
                for (const double ddof : {0.0, 1.0, 2.5}) {
                    Settings settings{.center = center == 1, .scale = scale == 1, .ddof = ddof};
                    if (center == 2) settings.center_vector = vector;
                    if (scale == 2) settings.scale_vector = vector;
                    expect_contract(x, settings, {3});
                    settings.whiten = true;
                    settings.fraction = ddof == 0 ? 1 : 0.8;
                    expect_contract(x, settings);
                }
    }
}

TEST(Contract, HoldsOnAnyNumberOfThreads) {
    Random random(14);
    for (const auto [n, p] : {Shape{20000, 9}, {9, 20000}, {900, 50}}) {
        const Oracle oracle(with_collinear_column(with_means(random.normal(n, p), 1e5), 4),
                            Type::float64);
        for (const int threads : {1, 3, 64})
            EXPECT_TRUE(oracle.accepts_fit(layout_number(threads), {.threads = threads}));
    }
}

TEST(Contract, WellConditionedDataGetErrorsNearRoundingLevel) {
    for (const auto [n, p] : shapes) {
        const Oracle oracle(with_means(ordinary_data(n, p), 1e6), Type::float64);
        const Vector& exact = oracle.exact().singular_values;
        for (const prinax_route route : all_routes) {
            const Model model = fit(oracle.data(), {.components = 5, .route = route});
            for (Size j = 0; j < 5; ++j)
                EXPECT_LT(std::abs(prinax_model_singular_values(model.get())[j] / exact[j] - 1),
                          1e-13);
        }
    }
}

} // namespace
} // namespace tests
