#include "known.hpp"
#include "linalg/basis.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/completion.hpp"
#include "linalg/qr.hpp"
#include "linalg/svd.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

// Around the widths of vectors, panels and strips.
constexpr Size orders[] = {1, 2, 7, 8, 9, 16, 17, 33, 48, 49, 97, 260};

Matrix gram_of(const Matrix& x) { return inner_products(x, x); }

// Entry (i, j) of each, over the roots of `expected`'s entries (i, i) and (j, j).
testing::AssertionResult near_by_diagonal(const Matrix& found, const Matrix& expected) {
    const auto relative = [&](const Matrix& h) {
        return tabulate(h.rows(), h.rows(), [&](Size i, Size j) {
            return h(i, j) == 0 ? 0 : h(i, j) / std::sqrt(expected(i, i) * expected(j, j));
        });
    };
    return near(relative(found), relative(expected), 1e-14);
}

TEST(Factors, OfASemidefiniteMatrixAreAccurateInEachRow) {
    Random random(1);
    for (const Size order : orders)
        for (const Size rank : {order + 3, order / 2 + 1}) {
            const Matrix h = gram_of(with_column_sizes(random.normal(rank, order), 20, random));
            prinax::Buffer<double> norms(order);
            for (Size j = 0; j < order; ++j) norms[j] = static_cast<double>(std::sqrt(h(j, j)));
            const Matrix l = widened(prinax::semidefinite_factor(upper_triangle_of(h), norms, 3));
            EXPECT_TRUE(near_by_diagonal(gram_of(transposed(l)), h)) << order;
        }
}

TEST(Factors, TellWhetherAMatrixExceedsAShareOfItsDiagonal) {
    for (const Size order : std::span(orders).subspan(1)) {
        // Its least value is a quarter of its diagonal.
        const Matrix h = tabulate(order, order, [](Size i, Size j) { return i == j ? 4 : 3; });
        EXPECT_TRUE(prinax::exceeds_diagonal(upper_triangle_of(h), 0.2499, 2));
        EXPECT_FALSE(prinax::exceeds_diagonal(upper_triangle_of(h), 0.2501, 2));
    }
}

TEST(Factors, UpdatedByRowsHaveTheGramMatrixOfAll) {
    Random random(2);
    for (const Size order : orders) {
        const Matrix x = with_constant_column(
            with_column_sizes(random.normal(order + 71, order), 100, random), order / 2, 0);
        prinax::Matrix r(order, order, 0.0);
        for (const auto& [first, count] : {std::pair<Size, Size>{0, 1}, {1, order + 70}})
            prinax::update_triangular_factor(r, rounded(row_range(x, first, count)), 3);
        EXPECT_TRUE(near_by_diagonal(gram_of(widened(r)), gram_of(x))) << order;
        for (Size j = 0; j < order; ++j)
            for (Size i = j + 1; i < order; ++i) ASSERT_EQ(r(i, j), 0);
    }
}

// Rounding the matrix moves a singular value by less than 1e-15 of the largest.
void expect_svd(Size rows, Size columns, Vector values, prinax::Eigensolver solver) {
    values.resize(columns);
    const Matrix a = with_columns_times(sines(rows, columns), values) * sines(columns, columns);
    const prinax::LeftSvd svd = prinax::left_svd(rounded(a), 2, solver);
    const Matrix u = widened(svd.vectors), y = inner_products(a, u);
    ASSERT_TRUE(near(gram_of(u), reference::identity(columns), 1e-11));
    for (Size j = 0; j < columns; ++j) {
        const Real bound = 2e-10 * values[j] + 3e-15 * values[0];
        ASSERT_LE(std::abs(svd.values[j] - values[j]), bound) << j;
        ASSERT_LE(std::abs(reference::norm(y.column(j)) - values[j]), bound) << j;
    }
}

TEST(Factors, GiveSingularValuesDownToRounding) {
    for (const Size columns : {1, 2, 9, 40, 68}) {
        std::vector<Spectrum> spectra = catalogue_of_spectra(columns);
        spectra.push_back({"ties over a floor", Vector(columns, 1e-13)});
        std::fill_n(spectra.back().values.begin(), columns / 2, 1);
        for (const auto& [name, values] : spectra)
            for (const auto solver : {prinax::Eigensolver::automatic, prinax::Eigensolver::lapack})
                for (const Size rows : {columns, columns + 21}) {
                    SCOPED_TRACE(testing::Message() << name << ", " << rows << " x " << columns);
                    expect_svd(rows, columns, values, solver);
                }
    }
}

// Unit columns, each about `angle` from the span of those before it.
Matrix leaning_columns(Size rows, Size columns, Real angle) {
    const Matrix q = sines(rows, columns);
    return tabulate(rows, columns, [&](Size i, Size j) {
        return j == 0 ? q(i, 0) : (q(i, 0) + angle * q(i, j)) / std::hypot(Real{1}, angle);
    });
}

TEST(Factors, OrthonormaliseColumnsInOrder) {
    for (const Size columns : orders)
        for (const Real angle : {1e9, 3.0, 1e-3}) {
            const Size rows = columns + 53;
            prinax::Matrix v = rounded(leaning_columns(rows, columns, angle));
            ASSERT_EQ(prinax::orthonormalise(v, columns, 3), columns);
            EXPECT_TRUE(near(gram_of(widened(v)), reference::identity(columns), 1e-14));
            EXPECT_TRUE(near(widened(v), sines(rows, columns), 1e-12));
        }
}

TEST(Factors, CountTheColumnsBeforeTheFirstDependentOneAndCompleteThem) {
    for (const Size columns : std::span(orders).subspan(1))
        for (const Real share : {0, 1}) {
            const Size rows = columns + 5, known = columns / 2;
            Matrix x = leaning_columns(rows, columns, 2);
            for (Size i = 0; i < rows; ++i) x(i, known) = share * x(i, known - 1);
            prinax::Matrix v = rounded(x);
            ASSERT_EQ(prinax::orthonormalise(v, columns, 2), known);
            prinax::complete_basis(v, known, {rows, prinax::Coordinate::live}, 1e-7, 2, nullptr);
            EXPECT_TRUE(near(gram_of(widened(v)), reference::identity(columns), 1e-14));
            EXPECT_TRUE(near(leading_columns(widened(v), known), sines(rows, known), 1e-14));
        }
}

// At this order, one last column comes from a projection, whether or not it has any freedom.
TEST(Factors, CompleteALargeBasisByItsLastColumn) {
    constexpr Size known = 150;
    for (const Size rows : {known + 1, known + 40}) {
        prinax::Matrix v = rounded(sines(rows, known + 1));
        prinax::complete_basis(v, known, {rows, prinax::Coordinate::live}, 1e-7, 2, nullptr);
        EXPECT_TRUE(near(gram_of(widened(v)), reference::identity(known + 1), 1e-14));
    }
}

TEST(Factors, CompleteANearlyOrthonormalBasisAsCloselyAsAsked) {
    constexpr Size known = 300, rows = 700;
    constexpr double lean = 1e-4;
    for (const double slight : {1e-3, 1e-7}) {
        prinax::Matrix v = rounded(sines(rows, known + 1));
        for (Size j = 1; j < known; j += 2)
            for (Size i = 0; i < rows; ++i) v(i, j) += lean * v(i, j - 1);
        prinax::complete_basis(v, known, {rows, prinax::Coordinate::live}, slight, 2, nullptr);
        const Matrix products = gram_of(widened(v));
        for (Size j = 0; j < known; ++j) EXPECT_LE(std::abs(products(j, known)), slight * lean);
        EXPECT_LE(std::abs(products(known, known) - 1), 1e-14);
    }
}

} // namespace
} // namespace tests
