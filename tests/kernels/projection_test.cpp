#include "kernels/copy.hpp"
#include "kernels/round_trips.hpp"

#include <cmath>

#include "operands.hpp"

namespace tests {
namespace {

prinax::Matrix rounded(const Matrix& v) {
    prinax::Matrix result(v.rows(), v.columns());
    for (Size j = 0; j < v.columns(); ++j)
        for (Size i = 0; i < v.rows(); ++i) result(i, j) = static_cast<double>(v(i, j));
    return result;
}

// By round trips, if they suit.
prinax::Projection project(const prinax::Operand<double>& a, const prinax::Matrix& v,
                           bool with_cross, int threads) {
    if (!with_cross || !a.map.origin || !prinax::RoundTripPass::suits(a.view, v.columns()))
        return prinax::project(a, v.view(), with_cross, threads);
    prinax::RoundTripPass pass(a, v, threads);
    pass.add(a);
    return pass.finish();
}

void expect_projection(Size rows, Size columns, Size width, Size variant,
                       std::initializer_list<int> thread_counts = {1}) {
    SCOPED_TRACE(testing::Message() << rows << " x " << columns << " x " << width);
    Random random(variant);
    const Map map(all_mappings[variant % 3], rows, columns, random);
    const Matrix x = map.data(random), exact = map.forwards(x), v = random.normal(columns, width);
    const Array a(x, all_types[variant % 2], layout_number(variant));
    const prinax::Matrix vectors = rounded(v);

    // Y's own rounding goes with |a_i| |v_j|, and then passes into both results.
    const Matrix y = exact * v, y_sizes = norm_products(transposed(exact), v), ones(rows, 1, 1);
    const Expected products(inner_products(y, y), norm_products(y_sizes, y_sizes));
    const Expected sums(inner_products(y, ones), norm_products(y_sizes, ones));
    const Expected cross(inner_products(exact, y), norm_products(exact, y_sizes));
    for (const int threads : thread_counts)
        for (const bool with_cross : {false, true}) {
            const prinax::Projection found =
                project(map.operand<double>(a), vectors, with_cross, threads);
            ASSERT_TRUE(products.met_by(found.gram.products.view(), Type::float64, 16, true));
            ASSERT_TRUE(sums.met_by(prinax::view_of(found.gram.sums.data(), width, 1, 1, 1),
                                    Type::float64, 16));
            if (with_cross && a.type() == Type::float32) {
                const prinax::Matrix rough =
                    prinax::project(map.operand<float>(a),
                                    prinax::Rounded(vectors.view(), 1).view(), true, threads)
                        .cross;
                ASSERT_TRUE(cross.met_by(rough.view(), Type::float32, 16));
            }
            if (with_cross) {
                ASSERT_TRUE(cross.met_by(found.cross.view(), Type::float64, 16));
            }
        }
}

TEST(Projection, IsRightAtEverySmallSize) {
    Size variant = 0;
    for (Size rows = 1; rows <= 26; ++rows)
        for (Size columns = 1; columns <= 13; ++columns, ++variant)
            expect_projection(rows, columns, 1 + variant % columns, variant);
}

TEST(Projection, IsRightOverSeveralSlabsWhenThreadsSplitTheRows) {
    expect_projection(9001, 13, 3, 1, {1, 2, 3, 64});
    expect_projection(401, 300, 2, 2, {1, 2});
}

// Long contiguous rows and a few vectors take the round-trip kernel.
TEST(Projection, IsRightAtEveryEdgeOfLongRows) {
    for (Size variant = 0; variant < 72; ++variant)
        expect_projection(20 + variant % 31, 250 + variant % 25, 1 + variant % 8,
                          variant + variant / 12);
}

// Every third observation has weight 0 and every fifth variable scale 0, and both hold NaN.
void expect_weighted_projection(Size n, Size p, Size width, bool transposing, Layout layout) {
    Random random(n + width);
    std::vector<double> origin(p, 0.5), offset(p, 0.25), scale(p), weights(n);
    for (Size j = 0; j < p; ++j) scale[j] = j % 5 == 1 ? 0 : random.uniform(0.5, 2);
    for (Size i = 0; i < n; ++i) weights[i] = i % 3 == 0 ? 0 : random.uniform(0.5, 2);
    const Matrix x = tabulate(n, p, [&](Size i, Size j) -> Real {
        return weights[i] * scale[j] == 0 ? NAN : Real(random.integer(-9, 9));
    });
    const Matrix framed = tabulate(n, p, [&](Size i, Size j) -> Real {
        return std::isnan(x(i, j)) ? 0 : (x(i, j) - 0.75L) * scale[j] * weights[i];
    });
    const Array stored(x, all_types[width % 2], layout);
    const prinax::Operand<double> operand{
        view_of(stored), {origin.data(), offset.data(), scale.data()}, false, weights.data()};

    const Matrix a = transposing ? transposed(framed) : framed;
    const Matrix v = random.normal(a.columns(), width);
    const Matrix r =
        tabulate(a.rows(), 1, [&](Size i, Size) { return transposing ? 1 : weights[i]; });
    const Matrix y = a * v, y_sizes = norm_products(transposed(a), v);
    const prinax::Projection found =
        project(transposing ? operand.transposed() : operand, rounded(v), true, 1);
    EXPECT_TRUE(Expected(inner_products(y, y), norm_products(y_sizes, y_sizes))
                    .met_by(found.gram.products.view(), Type::float64, 16, true));
    EXPECT_TRUE(
        Expected(inner_products(y, r), norm_products(y_sizes, r))
            .met_by(prinax::view_of(found.gram.sums.data(), width, 1, 1, 1), Type::float64, 16));
    EXPECT_TRUE(Expected(inner_products(a, y), norm_products(a, y_sizes))
                    .met_by(found.cross.view(), Type::float64, 16));
}

TEST(Projection, WeighsRowsAndNeverSeesWhatHasAFactorOfZero) {
    for (const Layout layout : {Layout::c, Layout::fortran})
        for (const bool transposing : {false, true})
            for (const Size width : {3, 8, 9})
                expect_weighted_projection(386 + width, 99 + width, width, transposing, layout);
}

TEST(Projection, IsRightWhenThreadsShareEachSlab) { expect_projection(70, 110, 97, 7, {1, 3}); }

} // namespace
} // namespace tests
