#include "linalg/eigen.hpp"

#include <cmath>
#include <numbers>

#include "faults.hpp"
#include "support/api.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

// The orthogonal matrix of the discrete sine transform.
Matrix sines(Size order) {
    const Real step = std::numbers::pi_v<Real> / Real(order + 1),
               size = std::sqrt(2 / Real(order + 1));
    return tabulate(order, order, [&](Size i, Size j) {
        return size * std::sin(Real((i + 1) * (j + 1) % (2 * order + 2)) * step);
    });
}

// An orthogonal matrix that leaves a diagonal matrix diagonal, but out of order.
Matrix rotated_identity(Size order) {
    return tabulate(order, order,
                    [&](Size i, Size j) { return i == (j + order / 2) % order ? 1 : 0; });
}

// The symmetric matrix with these eigenvectors and falling eigenvalues; those not given are 0.
class Known {
public:
    Known(const Matrix& vectors, Vector values)
        : order_(vectors.rows()), values_(std::move(values)) {
        values_.resize(order_);
        a_ = scaled(vectors) * transposed(vectors);
    }

    // With NaN below the diagonal, which is not to be read.
    prinax::SymmetricEigen solver(int threads = 1) const {
        prinax::Matrix a(order_, order_, NAN);
        for (Size j = 0; j < order_; ++j)
            for (Size i = 0; i <= j; ++i) a(i, j) = static_cast<double>(a_(i, j));
        return {std::move(a), threads};
    }

    testing::AssertionResult has_values(const prinax::Buffer<double>& found, Size count) const {
        return near(row_of(found.data(), found.size()),
                    tabulate(1, count, [&](Size, Size j) { return values_[j]; }),
                    1e-13 * values_[0]);
    }

    void expect_pairs(prinax::SymmetricEigen& eigen, Size count) const {
        SCOPED_TRACE(testing::Message() << count << " pairs of order " << order_);
        const prinax::Eigenpairs pairs = eigen.leading(count);
        ASSERT_TRUE(has_values(pairs.values, count));
        const Matrix v = tabulate(pairs.vectors.rows(), pairs.vectors.columns(), pairs.vectors);
        ASSERT_TRUE(near(inner_products(v, v), reference::identity(count), 1e-10));
        EXPECT_TRUE(near(inner_products(a_, v), scaled(v), 1e-13 * values_[0]));
    }

private:
    Matrix scaled(const Matrix& v) const {
        return tabulate(order_, v.columns(), [&](Size i, Size j) { return v(i, j) * values_[j]; });
    }

    Size order_;
    Vector values_;
    Matrix a_;
};

// Asks for a few pairs both before and after the values are known, and then for `most`.
void expect_every_stage(const Known& known, int threads, Size most) {
    prinax::SymmetricEigen eigen = known.solver(threads);
    known.expect_pairs(eigen, std::min<Size>(most, 3));
    EXPECT_TRUE(known.has_values(eigen.values(), eigen.order()));
    known.expect_pairs(eigen, most / 7 + 1);
    known.expect_pairs(eigen, most);
}

// Sweeps a part of the catalogue: every `step`th spectrum, from a start that moves with the order.
void expect_spectra(Size order, Size step, int threads, Size most) {
    const std::vector<Spectrum> spectra = catalogue_of_spectra(order);
    const Matrix dense = sines(order), diagonal = rotated_identity(order);
    for (Size s = order % step; s < std::ssize(spectra); s += step) {
        SCOPED_TRACE(spectra[s].name);
        expect_every_stage(Known(dense, spectra[s].values), threads, most);
        expect_every_stage(Known(diagonal, spectra[s].values), threads, most);
    }
}

TEST(SymmetricEigen, IsRightAtEverySmallOrder) {
    for (Size order = 1; order <= 40; ++order) expect_spectra(order, 4, 1 + order % 2, order);
}

TEST(SymmetricEigen, IsRightOnBothSidesOfTheOrderWhereLapackTakesOver) {
    expect_spectra(144, 5, 1, 144);
    expect_spectra(145, 1, 2, 30);
    expect_spectra(145, 5, 1, 145);
}

TEST(SymmetricEigen, IsRightOnSeveralThreads) {
    constexpr Size order = 350;
    Vector clustered = geometric(order, 1e6);
    std::fill_n(clustered.begin() + 1, 12, clustered[1]);
    const Known known(sines(order), clustered);
    for (const int threads : {1, 2, 64}) expect_every_stage(known, threads, 60);
    expect_every_stage(known, 3, order);
}

TEST(SymmetricEigen, IsRightAtTheEndsOfItsRange) {
    for (const Size order : {9, 150})
        for (const Real size : {0x1p-190L, 0x1p190L}) {
            Vector values = geometric(order, 1e12);
            for (Real& value : values) value *= size;
            expect_every_stage(Known(sines(order), values), 1, std::min<Size>(order, 30));
        }
}

using enum Failure;

constexpr Size order = 150, few = 3, some = 20, most = 40;

const Known& large() {
    static const Known known(sines(order), geometric(order, 100));
    return known;
}

Routines routines_for(Size count, const Failures& failures) {
    inject(failures);
    prinax::SymmetricEigen eigen = large().solver();
    large().expect_pairs(eigen, count);
    Routines routines = routines_called();
    inject({});
    return routines;
}

TEST(TridiagonalSolvers, AreChosenByTheShareOfThePairs) {
    EXPECT_EQ(routines_for(few, {}), (Routines{"dstebz", "dstein"}));
    EXPECT_EQ(routines_for(some, {}), (Routines{"dsterf", "dstein"}));
    EXPECT_EQ(routines_for(most, {}), (Routines{"dstedc"}));
}

TEST(TridiagonalSolvers, FallBackOnDstedc) {
    EXPECT_EQ(routines_for(some, {{"dsterf", positive_info}}), (Routines{"dsterf", "dstedc"}));
    for (const Failure failure : {positive_info, too_few_pairs})
        EXPECT_EQ(routines_for(few, {{"dstebz", failure}}), (Routines{"dstebz", "dstedc"}));
    for (const Failure failure : {positive_info, repeated_vector, nan_vector})
        EXPECT_EQ(routines_for(few, {{"dstein", failure}}),
                  (Routines{"dstebz", "dstein", "dstedc"}));
}

TEST(TridiagonalSolvers, FallBackOnTheDriversWithTheMatrixIntact) {
    EXPECT_EQ(routines_for(most, {{"dstedc", positive_info}}), (Routines{"dstedc", "dsyevd"}));
    EXPECT_EQ(routines_for(few, {{"dstein", positive_info}, {"dstedc", positive_info}}),
              (Routines{"dstebz", "dstein", "dstedc", "dsyevr"}));

    inject({{"dsterf", positive_info}});
    EXPECT_TRUE(large().has_values(large().solver().values(), order));
    EXPECT_EQ(routines_called(), (Routines{"dsterf", "dsyevr"}));
    inject({});
}

TEST(TridiagonalSolvers, AFitReportsWhenTheyAndTheDriversAllFail) {
    Failures all;
    for (const char* const routine :
         {"dsterf", "dstebz", "dstein", "dstedc", "dsyevr", "dsyevd", "dsyev"})
        all[routine] = positive_info;
    inject(all);
    Random random(1);
    EXPECT_TRUE(refused(try_fit(input(Array(random.normal(300, order)))), PRINAX_ERROR_SOLVER,
                        {"eigensolver failed"}));
    inject({});
}

} // namespace
} // namespace tests
