// Fits whose null or tiny values are easily mistaken for real ones.
#include <cmath>

#include "faults.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr prinax_eigensolver solvers[] = {PRINAX_EIGENSOLVER_AUTO, PRINAX_EIGENSOLVER_LAPACK};

// Groups of 3 rows, each marked in 4 columns but for the first. The singular values are sqrt(12),
// once sqrt(12 / groups), and then 0.
TEST(Dependence, DummyCodedGroupsHaveOrthonormalAxes) {
    for (Size groups = 18; groups <= 34; ++groups)
        for (const prinax_eigensolver solver : solvers) {
            const Size n = 3 * groups;
            inject({});
            const Model model =
                fit(tabulate(n, 4 * groups - 4, [](Size i, Size j) { return i / 3 == j / 4 + 1; }),
                    {.eigensolver = solver});
            EXPECT_EQ(routines_called().empty(), solver == PRINAX_EIGENSOLVER_AUTO) << groups;
            const Matrix axes = axes_of(model.get());
            EXPECT_TRUE(near(inner_products(axes, axes), reference::identity(n), 1e-9)) << groups;
            for (Size j = 0; j < n; ++j) {
                const double exact =
                    j + 1 < groups ? std::sqrt(12.0 / double(j + 2 < groups ? 1 : groups)) : 0;
                EXPECT_NEAR(prinax_model_singular_values(model.get())[j], exact,
                            1e-9 * exact + 1e-14 * std::sqrt(12.0));
            }
        }
}

TEST(Dependence, BytesThatDifferInOneRowHaveOneComponent) {
    constexpr Size n = 1156, p = 2312, k = 5;
    Random random(1);
    Array x(Matrix(n, p, 128), Type::uint8);
    Real squares = 0;
    for (Size j = 0; j < p; ++j) {
        const Real step = Real(random.integer(-128, 127));
        x.set(n / 3, j, 128 + step);
        squares += step * step;
    }
    const Model model = fit(input(x), {.components = k});
    const Matrix axes = axes_of(model.get());
    EXPECT_TRUE(near(inner_products(axes, axes), reference::identity(k), 1e-9));
    const Real value = std::sqrt(squares * (n - 1) / n);
    EXPECT_TRUE(near(row_of(prinax_model_singular_values(model.get()), k), {{value, 0, 0, 0, 0}},
                     1e-14 * value));
}

TEST(Dependence, TiedValuesOverAFloorMeetTheContract) {
    Random random(1);
    for (const Size tied : {5, 20, 34, 50}) {
        Vector values(68, 1e-13);
        std::fill_n(values.begin(), tied, 1);
        const Oracle oracle(with_spectrum(204, 68, values, random), Type::float64);
        for (const prinax_eigensolver solver : solvers)
            for (const prinax_route route : all_routes)
                EXPECT_TRUE(oracle.accepts_fit(Layout::c, {.route = route, .eigensolver = solver}));
    }
}

} // namespace
} // namespace tests
