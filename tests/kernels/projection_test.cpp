#include "kernels/projection.hpp"

#include "operands.hpp"

namespace tests {
namespace {

void expect_projection(Size rows, Size columns, Size width, Size variant,
                       std::initializer_list<int> thread_counts = {1}) {
    SCOPED_TRACE(testing::Message() << rows << " x " << columns << " x " << width);
    Random random(variant);
    const Map map(all_mappings[variant % 3], rows, columns, random);
    const Matrix x = map.data(random), exact = map.forwards(x), v = random.normal(columns, width);
    const Array a(x, all_types[variant % 2], layout_number(variant));
    prinax::Matrix vectors(columns, width);
    for (Size j = 0; j < width; ++j)
        for (Size i = 0; i < columns; ++i) vectors(i, j) = static_cast<double>(v(i, j));

    // Y's own rounding goes with |a_i| |v_j|, and then passes into both results.
    const Matrix y = exact * v, y_sizes = norm_products(transposed(exact), v), ones(rows, 1, 1);
    const Expected products(inner_products(y, y), norm_products(y_sizes, y_sizes));
    const Expected sums(inner_products(y, ones), norm_products(y_sizes, ones));
    const Expected cross(inner_products(exact, y), norm_products(exact, y_sizes));
    for (const int threads : thread_counts)
        for (const bool with_cross : {false, true}) {
            const prinax::Projection found =
                prinax::project(map.operand<double>(a), vectors, with_cross, threads);
            ASSERT_TRUE(products.met_by(found.gram.products.view(), Type::float64, 16, true));
            ASSERT_TRUE(sums.met_by(prinax::view_of(found.gram.sums.data(), width, 1, 1, 1),
                                    Type::float64, 16));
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

TEST(Projection, IsRightWhenThreadsShareEachSlab) { expect_projection(70, 110, 97, 7, {1, 3}); }

} // namespace
} // namespace tests
