#include <algorithm>
#include <cmath>

#include "budget.hpp"
#include "capi/handles.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/search.hpp"
#include "support/sparse.hpp"

namespace tests {
namespace {

constexpr double plenty = 1e9;

// The route needs an order of at least k + 48.
constexpr Size order = 80;
constexpr std::array<std::array<Size, 2>, 2> tall_and_wide{{{110, order}, {order + 1, 110}}};

// Fits x with each count of components, and requires the route to finish the fit.
void expect_krylov_in(Type type, const Matrix& x, std::initializer_list<Size> counts,
                      Settings settings = {}) {
    allow_steps(plenty);
    settings.route = PRINAX_ROUTE_KRYLOV;
    const Oracle oracle(x, type, settings);
    for (const Size count : counts) {
        settings.components = count;
        EXPECT_TRUE(
            oracle.accepts_fit(layout_number(x.rows() + count), settings, PRINAX_ROUTE_KRYLOV));
    }
}

void expect_krylov(const Matrix& x, std::initializer_list<Size> counts,
                   const Settings& settings = {}) {
    for (const Type type : all_types) expect_krylov_in(type, x, counts, settings);
}

Matrix decaying(Size n, Size p) {
    Random random(n);
    return with_spectrum(n, p, geometric(std::min(n, p), 100), random);
}

TEST(KrylovOnEachSet, MeetsTheContractInEveryLayout) {
    for (const auto& [n, p] : tall_and_wide)
        expect_krylov(with_means(decaying(n, p), 3), {1, 2, 3, 7, 11, 19, 27});
}

// Uncentred, a diagonal matrix has its entries for singular values.
Model fit_diagonal(const Vector& diagonal, Type type, Size components) {
    const auto size = static_cast<Size>(diagonal.size());
    std::vector<Entry> entries(diagonal.size());
    for (Size i = 0; i < size; ++i) entries[i] = {i, i, diagonal[i]};
    allow_steps(plenty);
    return fit(Sparse(size, size, entries, type, {}).view(),
               {.components = components, .center = false, .route = PRINAX_ROUTE_KRYLOV});
}

TEST(Krylov, FindsAValueJustAboveAHugeCluster) {
    for (const auto& [type, tau] : {std::pair(Type::float64, 1e-9), {Type::float32, 1e-4}}) {
        Vector diagonal(15000, 1);
        for (Size i = 0; i < 1500; ++i) diagonal[i] = Real(i) / 3000;
        diagonal[7777] = 1 + 3 * tau;
        const Model model = fit_diagonal(diagonal, type, 1);
        EXPECT_NEAR(prinax_model_singular_values(model.get())[0], 1 + 3 * tau, tau);
    }
}

TEST(Krylov, CloseValuesCostFloat32NoMorePassesThanFloat64) {
    Vector diagonal(1500);
    for (Size i = 0; i < 1500; ++i) diagonal[i] = 1 - Real(i) / 2048;
    const auto passes = [&](Type type) {
        return prinax_model_passes(fit_diagonal(diagonal, type, 24).get());
    };
    EXPECT_LE(passes(Type::float32), passes(Type::float64));
}

// The eigenvalues fall, and the tail's sums are judged against theirs.
void expect_tail(const Vector& eigenvalues, Size components) {
    Vector diagonal = eigenvalues;
    for (Real& value : diagonal) value = std::sqrt(value);
    const Model model = fit_diagonal(diagonal, Type::float64, components);
    EXPECT_EQ(prinax_model_route(model.get()), PRINAX_ROUTE_KRYLOV);
    Real sum = 0, squares = 0, cubes = 0;
    for (const Real value : std::span(eigenvalues).subspan(components)) {
        sum += value;
        squares += value * value;
        cubes += value * value * value;
    }
    const prinax::Tail tail = model->model.results().tail;
    EXPECT_NEAR(tail.second / tail.sum / (squares / sum / sum), 1, 0.1);
    EXPECT_NEAR(tail.third / tail.sum / (cubes / squares / sum), 1, 0.3);
}

Vector falling(const auto& value_at) {
    Vector values(1000);
    for (Size j = 0; j < 1000; ++j) values[j] = value_at(Real(j + 1));
    return values;
}

TEST(Krylov, EstimatesTheSquaresAndCubesOfTheTail) {
    for (const Size k : {1, 20}) {
        SCOPED_TRACE(k);
        for (const Real power : {0.3, 1.0, 3.0})
            expect_tail(falling([&](Real j) { return std::pow(j, -power); }), k);
        expect_tail(falling([](Real j) { return std::pow(0.9L, j); }), k);
        expect_tail(falling([&](Real j) { return j <= k + 1 ? 500 - j : 1 - j / 2000; }), k);
    }
}

TEST(Krylov, CountsInTheTailEveryCopyOfARepeatedVariance) {
    for (const Size k : {3, 8, 12})
        expect_tail(falling([](Real j) { return j <= 200 ? 1 : 1 / j; }), k);
}

TEST(Krylov, EstimatesATailFarBelowTheComponents) {
    for (const Real level : {1e-8, 1e-13, 1e-22})
        expect_tail(falling([&](Real j) { return j <= 5 ? 1 / j : level * (1 - j / 2000); }), 5);
}

TEST(KrylovOnEachSet, ReadsSparseData) {
    allow_steps(plenty);
    Random random(1);
    Size turn = 0;
    for (const auto& [n, p] : tall_and_wide)
        for (const auto& [type, mean] :
             {std::pair(Type::float64, 1e12), {Type::float32, 1e6}, {Type::uint8, 200}}) {
            Matrix x = with_constant_column(sparse_counts(n, p, 0.15), 9, 0);
            for (Real& element : x.column(2)) element = mean + 10 * random.normal();
            const Settings settings{
                .components = 10, .scale = type == Type::float32, .route = PRINAX_ROUTE_KRYLOV};
            const Oracle oracle(x, type, settings);
            for (const Size end = turn + 6; turn < end; ++turn) {
                Sparse sparse(x, type, format_number(turn));
                EXPECT_TRUE(
                    oracle.accepts_fit(sparse.view(), settings, Layout::c, PRINAX_ROUTE_KRYLOV))
                    << sparse.format;
            }
        }
}

// Column 2 is 1 in all the rows that have any weight to speak of.
TEST(Krylov, ReadsSparseDataWithSteepWeights) {
    allow_steps(plenty);
    for (const auto& [n, p] : tall_and_wide) {
        Matrix x = sparse_counts(n, p, 0.3);
        Settings settings{.components = 4, .scale = true, .route = PRINAX_ROUTE_KRYLOV};
        for (Size i = 0; i < n; ++i) {
            settings.row_weights.push_back(std::pow(0.3, i));
            x(i, 2) = i < 70 ? 1 : 0;
        }
        const Oracle oracle(x, Type::float64, settings);
        for (Size turn = 0; turn < 6; ++turn)
            EXPECT_TRUE(oracle.accepts_fit(Sparse(x, Type::float64, format_number(turn)).view(),
                                           settings, Layout::c, PRINAX_ROUTE_KRYLOV))
                << format_number(turn);
    }
}

TEST(Krylov, ReadsNarrowTypes) {
    Size turn = 0;
    for (const Type type : narrow_types) {
        const auto [n, p] = tall_and_wide[turn++ % 2];
        expect_krylov_in(type, filling(type, decaying(n, p)), {4, 12});
    }
}

TEST(Krylov, MeetsTheContractOnEverySpectrum) {
    Random random(2);
    for (const Spectrum& spectrum : catalogue_of_spectra(order))
        for (const auto& [n, p] : tall_and_wide) {
            SCOPED_TRACE(spectrum.name);
            expect_krylov(with_spectrum(n, p, spectrum.values, random), {3, 30});
        }
}

TEST(Krylov, FindsComponentsThatFallByTwentyDecades) {
    Random random(3);
    for (const auto& [n, p] : tall_and_wide)
        expect_krylov(with_spectrum(n, p, geometric(20, 1e20), random), {5, 13, 24});
}

TEST(Krylov, OneDominantColumnHidesNoOther) {
    for (const auto& [n, p] : tall_and_wide)
        for (const Real factor : {1e4, 1e10}) {
            Matrix x = decaying(n, p);
            for (Real& element : x.column(5)) element *= factor;
            expect_krylov(x, {1, 10});
        }
}

TEST(Krylov, FindsEveryCopyOfAVarianceRepeatedPastTheBlockSize) {
    Random random(4);
    Vector values = geometric(100, 100);
    std::fill_n(values.begin() + 2, 27, values[2]);
    for (const auto& [n, p] : {std::pair(120, 100), {101, 120}})
        expect_krylov(with_spectrum(n, p, values, random), {9, 20, 29, 35});
}

TEST(Krylov, FindsMoreComponentsThanOneStageHolds) {
    expect_krylov_in(Type::float64, decaying(200, 190), {135});
    expect_krylov_in(Type::float32, decaying(190, 200), {135});
}

TEST(Krylov, KeepsTheFewestComponentsThatReachAFraction) {
    for (const auto& [n, p] : {std::pair(155, 148), {149, 155}})
        for (const double fraction : {0.3, 0.98})
            expect_krylov(decaying(n, p), {0}, {.fraction = fraction});
}

TEST(Krylov, CentresAndScalesAsTold) {
    Random random(5);
    for (const auto& [n, p] : tall_and_wide) {
        const Matrix x = with_constant_column(
            with_column_sizes(with_means(decaying(n, p), 3), 2, random), 7, 0.1);
        std::vector<double> vector(p);
        for (double& value : vector) value = random.uniform(0.5, 2);
        for (const Settings& settings : {Settings{.whiten = true},
                                         {.center = false},
                                         {.scale = true, .ddof = 0},
                                         {.center_vector = vector, .scale_vector = vector}})
            expect_krylov(x, {10}, settings);
    }
}

TEST(Krylov, HugeMeansCostNoAccuracy) {
    for (const auto& [n, p] : tall_and_wide) {
        expect_krylov_in(Type::float64, with_means(decaying(n, p), 1e12), {10});
        expect_krylov_in(Type::float32, with_means(decaying(n, p), 1e4), {10});
    }
}

// Constant columns of tall data leave the problem, which may then be too small for the route.
TEST(Krylov, CopesWithManyColumnsOrAllBeingConstant) {
    const auto varying = [](Size n, Size p, Size count) {
        return with_means(leading_columns(leading_columns(decaying(n, p), count), p), 3);
    };
    for (const Size count : {0, 60}) expect_krylov(varying(110, order, count), {2, 10});
    for (const Size count : {0, 3, 20}) expect_krylov(varying(order, 110, count), {2, 10});
    EXPECT_TRUE(Oracle(varying(110, order, 3), Type::float64)
                    .accepts_fit(Layout::c, {.components = 10, .route = PRINAX_ROUTE_KRYLOV}));
}

TEST(Krylov, RepeatsBitForBit) {
    allow_steps(plenty);
    for (const auto& [n, p] : {std::pair(3000, 100), {100, 3000}}) {
        const Matrix counts = sparse_counts(n, p, 0.2);
        const Array dense(counts);
        Sparse sparse(counts);
        for (const View& x : {input(dense), sparse.view()})
            for (const int threads : {1, 3}) {
                const Settings settings{
                    .components = 5, .threads = threads, .route = PRINAX_ROUTE_KRYLOV};
                const Model model = fit(x, settings);
                EXPECT_EQ(prinax_model_route(model.get()), PRINAX_ROUTE_KRYLOV);
                EXPECT_TRUE(saved(model.get()) == saved(fit(x, settings).get()));
            }
    }
}

TEST(Krylov, NamesNaN) {
    allow_steps(plenty);
    for (const auto& [n, p] : tall_and_wide) {
        Matrix x = decaying(n, p);
        x(17, 60) = NAN;
        const Array dense(x);
        Sparse sparse(x);
        for (const View& view : {input(dense), sparse.view()})
            EXPECT_TRUE(refused(try_fit(view, {.components = 3, .route = PRINAX_ROUTE_KRYLOV}),
                                PRINAX_ERROR_DATA, {"NaN at row 17, column 60"}));
    }
}

TEST(Krylov, HandsOverOnAFlatSpectrumAndIsStillRight) {
    Random random(6);
    const Settings settings{.components = 5, .route = PRINAX_ROUTE_KRYLOV};
    for (const auto& [n, p] : tall_and_wide) {
        const Oracle oracle(random.normal(n, p), Type::float64);
        const prinax_route direct = n > p ? PRINAX_ROUTE_COVARIANCE : PRINAX_ROUTE_GRAM;
        allow_steps({});
        EXPECT_TRUE(oracle.accepts_fit(Layout::c, settings, direct));
        allow_steps(8);
        EXPECT_TRUE(oracle.accepts_fit(Layout::c, settings, direct));
        EXPECT_GE(prinax_model_passes(fit(oracle.data(), settings).get()), 5) << "it never began";
    }
}

TEST(Krylov, SeesEarlyThatAFlatSpectrumWouldOutlastItsBudget) {
    Random random(8);
    const Matrix x = random.normal(1500, 600);
    allow_steps(24);
    const Model model = fit(x, {.components = 5, .route = PRINAX_ROUTE_KRYLOV});
    EXPECT_EQ(prinax_model_route(model.get()), PRINAX_ROUTE_COVARIANCE);
    EXPECT_LE(prinax_model_passes(model.get()), 11);
}

// These data are too large for the reference, but their spectrum is known.
TEST(Krylov, IsChosenForAFewComponentsOfLargeData) {
    constexpr Size n = 2000, p = 1200, k = 4;
    Random random(7);
    const Vector values = geometric(20, 100);
    const Matrix x = with_spectrum(n, p, values, random);
    allow_steps({});
    const Model model = fit(with_means(x, 1), {.components = k, .ddof = 0});
    EXPECT_EQ(prinax_model_route(model.get()), PRINAX_ROUTE_KRYLOV);

    const Real tau = contract_for(Type::float64).tau, total = reference::dot(values, values);
    const Matrix axes = axes_of(model.get());
    const Matrix images = times(inner_products(x, x * axes), Real{1} / n);
    Real tail = total;
    for (Size j = 0; j < k; ++j) {
        const Real variance = values[j] * values[j];
        tail -= variance;
        EXPECT_NEAR(prinax_model_variances(model.get())[j], variance, 2 * tau * variance);
        EXPECT_NEAR(prinax_model_ratios(model.get())[j], variance / total,
                    2 * tau * variance / total);
        Vector residual(p);
        for (Size i = 0; i < p; ++i) residual[i] = images(i, j) - variance * axes(i, j);
        EXPECT_LE(reference::norm(residual), tau * variance);
    }
    EXPECT_TRUE(near(inner_products(axes, axes), reference::identity(k), tau));
    EXPECT_NEAR(prinax_model_noise_variance(model.get()) * (p - k), tail, 2 * tau * tail);
}

TEST(Krylov, MeetsTheContractInARandomSearch) {
    allow_steps(plenty);
    search(40, [](Random& random) {
        const Type type = draw_from(all_types, random);
        const Size n = random.integer(65, 100), p = random.integer(65, 100);
        const bool sparse = random.chance(0.3);
        Matrix x = draw_data(n, p, type, random);
        if (sparse) x = thinned(x, random.uniform(0.02, 1), random);
        Settings settings = draw_settings(x, random);
        settings.fraction = 0;
        settings.components = random.integer(1, 16);
        settings.route = PRINAX_ROUTE_KRYLOV;
        const Oracle oracle(x, type, settings);
        const Size turn = random.integer(0, format_count - 1);
        const bool large_enough =
            std::ranges::count(oracle.exact().columns, false, &reference::Column::constant) >= 64;
        const prinax_route route = large_enough ? PRINAX_ROUTE_KRYLOV : PRINAX_ROUTE_AUTO;
        if (sparse)
            EXPECT_TRUE(oracle.accepts_fit(Sparse(x, type, format_number(turn)).view(), settings,
                                           Layout::c, route))
                << format_number(turn);
        else
            EXPECT_TRUE(oracle.accepts_fit(layout_number(turn), settings, route));
    });
}

} // namespace
} // namespace tests
