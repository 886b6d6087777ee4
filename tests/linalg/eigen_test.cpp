#include "linalg/eigen.hpp"

#include "base/error.hpp"
#include "base/progress.hpp"
#include "faults.hpp"
#include "known.hpp"
#include "linalg/eigen_check.hpp"
#include "linalg/iterated_eigen.hpp"
#include "reference/svd.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

using prinax::Precision;

// A symmetric matrix and its falling eigenvalues.
struct Known {
    Matrix a;
    Vector values;

    Size order() const { return a.rows(); }

    prinax::SymmetricEigen solver(int threads = 1, Precision precision = Precision::float64) const {
        inject({});
        return {upper_triangle_of(a), threads, prinax::Eigensolver::automatic, precision};
    }

    testing::AssertionResult has_values(const prinax::Buffer<double>& found, Size count) const {
        return near(row_of(found.data(), found.size()),
                    tabulate(1, count, [&](Size, Size j) { return values[j]; }), 1e-14 * values[0]);
    }

    // In float32, to half of the contract.
    void expect_pairs(prinax::SymmetricEigen& eigen, Size count,
                      Precision precision = Precision::float64) const {
        SCOPED_TRACE(testing::Message() << count << " pairs of order " << order());
        const bool narrow = precision == Precision::float32;
        const prinax::Eigenpairs pairs = eigen.leading(count);
        ASSERT_EQ(routines_called(), Routines{}); // a fallback would hide a failure
        const Matrix v = widened(pairs.vectors), products = inner_products(a, v);
        ASSERT_TRUE(near(inner_products(v, v), reference::identity(count), narrow ? 1e-5 : 1e-13));
        for (Size j = 0; j < count; ++j) {
            const Matrix residual = tabulate(
                order(), 1, [&](Size i, Size) { return products(i, j) - values[j] * v(i, j); });
            ASSERT_LE(std::abs(pairs.values[j] - values[j]),
                      (narrow ? 1e-4 * values[j] : 0) + 1e-14 * values[0])
                << j;
            ASSERT_LE(reference::norm(residual.column(0)),
                      narrow ? 5e-5 * values[j] + 50 * 0x1p-24 * values[0]
                             : 1e-12 * values[j] + 50 * 0x1p-53 * values[0])
                << j;
        }
    }
};

// With the sine transform as its vectors, a matrix is a Toeplitz less a Hankel one. The values are
// dealt to the vectors out of order, and those not given are 0.
Known dense(Size order, Vector values) {
    values.resize(order);
    const Size period = 2 * order + 2;
    Vector cosines(period), sums(period);
    for (Size t = 0; t < period; ++t)
        cosines[t] = std::cos(Real(t) * std::numbers::pi_v<Real> / Real(order + 1));
    for (Size k = 0; k < order; ++k) {
        const Size frequency = k * 7919 % order + 1;
        for (Size t = 0; t < period; ++t)
            sums[t] += values[k] * cosines[t * frequency % period] / Real(order + 1);
    }
    return {tabulate(order, order,
                     [&](Size i, Size j) { return sums[std::abs(i - j)] - sums[i + j + 2]; }),
            values};
}

Known diagonal(Size order, Vector values) {
    values.resize(order);
    return {tabulate(order, order,
                     [&](Size i, Size j) { return i == j ? values[(j + order / 2) % order] : 0; }),
            values};
}

Vector power_law(Size order, Real exponent) {
    Vector values(order);
    for (Size j = 0; j < order; ++j) values[j] = std::pow(Real(j + 1), -exponent);
    return values;
}

// Asks for a few pairs both before and after the values are known, and then for `most`.
void expect_every_stage(const Known& known, int threads, Size most) {
    prinax::SymmetricEigen eigen = known.solver(threads);
    known.expect_pairs(eigen, std::min<Size>(most, 3));
    EXPECT_TRUE(known.has_values(eigen.values(), eigen.order()));
    known.expect_pairs(eigen, most / 7 + 1);
    known.expect_pairs(eigen, most);
}

// Sweeps a part of the catalogue: every `step`th spectrum, from a start that moves with the order.
void expect_spectra(Size order, Size step, int threads) {
    const std::vector<Spectrum> spectra = catalogue_of_spectra(order);
    for (Size s = order % step; s < std::ssize(spectra); s += step) {
        SCOPED_TRACE(spectra[s].name);
        expect_every_stage(dense(order, spectra[s].values), threads, order);
        expect_every_stage(diagonal(order, spectra[s].values), threads, order);
    }
}

TEST(SymmetricEigen, IsRightAtEverySmallOrder) {
    for (Size order = 1; order <= 66; ++order) expect_spectra(order, 4, 1 + order % 2);
}

TEST(SymmetricEigen, IsRightOnEverySpectrumThroughSeveralMerges) { expect_spectra(131, 1, 2); }

TEST(SymmetricEigen, IsRightOnSeveralThreads) {
    constexpr Size order = 350;
    Vector clustered = geometric(order, 1e6);
    std::fill_n(clustered.begin() + 1, 12, clustered[1]);
    const Known known = dense(order, clustered);
    for (const int threads : {1, 2, 64}) expect_every_stage(known, threads, 60);
    expect_every_stage(known, 3, order);
}

TEST(SymmetricEigen, IsRightAtTheEndsOfItsRange) {
    for (const Size order : {9, 150})
        for (const Real size : {0x1p-190L, 0x1p190L}) {
            Vector values = geometric(order, 1e12);
            for (Real& value : values) value *= size;
            expect_every_stage(dense(order, values), 1, std::min<Size>(order, 30));
        }
}

TEST(SymmetricEigen, ConvergesWhereTiedValuesAreJoinedByARounding) {
    for (const Real value : {1.0, 1.25, 1.9375})
        for (Size sixteenths = 1; sixteenths <= 48; ++sixteenths) {
            const Real join = Real(sixteenths) * 0x1p-56;
            expect_every_stage({{{value, join}, {join, value}}, {value + join, value - join}}, 1,
                               2);
        }
}

// Copies of Wilkinson's matrix, weakly joined, have the closest values that a merge can meet.
TEST(SymmetricEigen, SeparatesGluedWilkinsonMatrices) {
    for (const Real glue : {0x1p-13L, 0x1p-27L, 0x1p-46L}) {
        const Matrix a = tabulate(105, 105, [&](Size i, Size j) -> Real {
            if (i == j) return Real(2 + std::abs(i % 21 - 10));
            return std::abs(i - j) > 1 ? 0 : (i / 21 == j / 21 ? 1 : glue);
        });
        expect_every_stage({a, reference::svd(a).values}, 2, 105);
    }
}

// Large enough for a few pairs to be iterated.
constexpr Size large = 900, few = 4;

TEST(SymmetricEigen, FindsAFewPairsOfALargeMatrixWhateverItsSpectrum) {
    ASSERT_EQ(prinax::eigen_cost(large, few),
              prinax::iteration_cost(large, few, Precision::float64));
    std::vector<Spectrum> spectra = catalogue_of_spectra(large);
    spectra.resize(10);
    spectra.push_back({"power law", power_law(large, 1)});
    for (const Size copies : {3, 40}) {
        spectra.push_back({"repeated", power_law(large, 1)});
        std::fill_n(spectra.back().values.begin() + 1, copies, 0.5);
    }
    for (const auto& [name, values] : spectra)
        for (const Precision precision : {Precision::float64, Precision::float32}) {
            SCOPED_TRACE(name);
            const Known known = dense(large, values);
            prinax::SymmetricEigen eigen = known.solver(2, precision);
            known.expect_pairs(eigen, few, precision);
        }
}

// The check would hide a fault in the float32 iteration, by starting again in float64.
TEST(SymmetricEigen, IteratesInFloat32ToItsContractAtAnyScale) {
    constexpr Size order = 600, count = 40;
    for (const double size : {0x1p-190, 0x1p190}) {
        Vector values = power_law(order, 1.5);
        for (Real& value : values) value *= size;
        const Known known = dense(order, values);
        std::optional<prinax::Eigenpairs> pairs =
            prinax::iterate(upper_triangle_of(known.a), 128 / size, count, Precision::float32,
                            Precision::float32, HUGE_VAL, 2);
        if (!pairs) FAIL() << "the iteration gave up";
        for (Size j = 0; j < count; ++j) ASSERT_NEAR(pairs->values[j] / values[j], 1, 1e-5);
        pairs->values.truncate(count);
        pairs->vectors.keep_columns(count);
        EXPECT_TRUE(prinax::meets_float32_contract(rounded(known.a), *pairs, size, 2));
    }
}

TEST(SymmetricEigen, SumsThePowersOfTheValuesThatItDidNotFind) {
    for (const Size order : {Size{60}, large}) {
        const Known known = dense(order, power_law(order, 0.8));
        prinax::SymmetricEigen eigen = known.solver();
        eigen.leading(few);
        const prinax::PowerSums sums = eigen.tail_sums(few);
        Real squares = 0, cubes = 0;
        for (const Real value : std::span(known.values).subspan(few)) {
            squares += value * value;
            cubes += value * value * value;
        }
        EXPECT_NEAR(sums.squares / squares, 1, order == large ? 0.02 : 1e-12);
        EXPECT_NEAR(sums.cubes / cubes, 1, order == large ? 0.02 : 1e-12);
    }
}

TEST(SymmetricEigen, UsesFloat32OnlyWhereThatMeetsItsContract) {
    constexpr Size order = 200;
    std::vector<Spectrum> spectra = catalogue_of_spectra(order);
    for (const Real exponent : {1.0, 2.0, 2.5})
        spectra.push_back({"power law", power_law(order, exponent)});
    for (const auto& [name, values] : spectra) {
        SCOPED_TRACE(name);
        const Known known = dense(order, values);
        prinax::SymmetricEigen eigen = known.solver(2, Precision::float32);
        for (const Size count : {order / 8, order})
            known.expect_pairs(eigen, count, Precision::float32);
    }
}

// The smallest value is 1e-6 of the largest, which a reduction wholly in float32 would get wrong.
TEST(SymmetricEigen, KeepsFloat32ForAWideRangeOfValues) {
    for (const Size order : {192, 331}) {
        const Known known = dense(order, power_law(order, std::log(1e6) / std::log(order)));
        const prinax::Matrix a = rounded(known.a);
        const prinax::ReducedEigen eigen(a, 128, Precision::float32, Precision::float32, 2);
        const prinax::Eigenpairs pairs{eigen.values(), eigen.leading_vectors(order)};
        for (Size j = 0; j < order; ++j) ASSERT_NEAR(pairs.values[j] / known.values[j], 1, 1e-5);
        EXPECT_TRUE(prinax::meets_float32_contract(a, pairs, eigen.float32_norm(), 2));
    }
}

TEST(SymmetricEigen, ChecksFloat32ValuesOneByOne) {
    constexpr Size order = 200;
    const Known known = dense(order, power_law(order, 1));
    prinax::Eigenpairs pairs = known.solver().leading(order);
    const prinax::Matrix a = rounded(known.a);
    EXPECT_TRUE(prinax::meets_float32_contract(a, pairs, 1, 1));
    for (double& value : pairs.values) {
        const double exact = std::exchange(value, value * (1 + 1.01e-4));
        EXPECT_FALSE(prinax::meets_float32_contract(a, pairs, 1, 1)) << exact;
        value = exact;
    }
}

prinax::Fault fault_of(prinax::SymmetricEigen eigen, Size count) try {
    eigen.leading(count);
    throw std::logic_error("the call succeeded");
} catch (const prinax::Error& error) {
    return error.fault();
}

TEST(SymmetricEigen, RefusesNaNAndInf) {
    for (const Size order : {Size{2}, Size{40}, large})
        for (const Real bad : {NAN, INFINITY})
            for (const Size row : {Size{0}, order - 1}) {
                Known known = diagonal(order, geometric(order, 10));
                known.a(row, order - 1) = bad;
                EXPECT_EQ(fault_of(known.solver(2), 1), prinax::Fault::data);
            }
}

TEST(SymmetricEigen, CanBeCancelled) {
    const Known known = dense(large, power_law(large, 1));
    const prinax::Progress progress({[](void*, std::int32_t, double) { return 1; }, nullptr});
    for (const Size count : {few, large})
        EXPECT_EQ(fault_of(known.solver(2), count), prinax::Fault::cancelled);
}

} // namespace
} // namespace tests
