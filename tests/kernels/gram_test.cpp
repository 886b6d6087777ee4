#include <cmath>

#include "operands.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

using Layouts = std::span<const Layout>;
constexpr std::array both_orders{Layout::c, Layout::fortran};

template <class T>
void expect_gram_in(const Array& a, const Map& map, const ExpectedGram& expected, int threads) {
    for (const auto& [name, kernels] : every_kernel_table<T>())
        ASSERT_TRUE(expected.met_by(prinax::gram(map.operand<T>(a), threads, kernels), type_of<T>,
                                    gram_units))
            << name << " in " << type_of<T> << " on " << threads << " threads; " << a.rows()
            << " x " << a.columns() << " of " << a.type() << " with strides " << a.row_stride()
            << ", " << a.column_stride();
}

// x holds float32 values, so that one exact result serves every type.
void expect_gram(const Matrix& x, const Map& map, Layouts layouts,
                 std::initializer_list<int> thread_counts = {1}) {
    const ExpectedGram expected(map.forwards(x));
    for (const Layout layout : layouts) {
        const Array wide(x, Type::float64, layout), narrow(x, Type::float32, layout);
        for (const int threads : thread_counts) {
            expect_gram_in<double>(wide, map, expected, threads);
            expect_gram_in<double>(narrow, map, expected, threads);
            expect_gram_in<float>(narrow, map, expected, threads);
        }
    }
}

void expect_random_gram(Size rows, Size columns, Mapping mapping, Layouts layouts,
                        std::initializer_list<int> thread_counts = {1}) {
    Random random(rows * 1000 + columns);
    const Map map(mapping, rows, columns, random);
    expect_gram(map.data(random), map, layouts, thread_counts);
}

void expect_unmapped_gram(const Matrix& x, std::initializer_list<int> thread_counts = {1}) {
    Random random(1);
    expect_gram(rounded(x, Type::float32), Map(Mapping::none, x.rows(), x.columns(), random),
                std::array{Layout::c}, thread_counts);
}

TEST(Gram, IsRightAtEverySmallSize) {
    for (Size rows = 1; rows <= 19; ++rows)
        for (Size columns = 1; columns <= 19; ++columns)
            expect_random_gram(rows, columns, all_mappings[(rows + columns) % 3], both_orders);
}

// This passes the widest narrow scheme, and then every edge of the widest panel, plain and paired.
TEST(Gram, IsRightAtEveryOrderUpToThreePanels) {
    for (Size columns = 20; columns <= 145; ++columns)
        expect_random_gram(1 + columns % 11, columns, all_mappings[columns % 3],
                           std::array{layout_number(columns)});
}

TEST(Gram, IsRightAtEveryCountOfRowsInTheLastBlock) {
    for (Size rows = 20; rows <= 200; ++rows)
        expect_random_gram(rows, 1 + rows % 18, all_mappings[rows % 3], both_orders);
    for (const Size rows : {94, 95, 96, 97, 98, 193})
        expect_random_gram(rows, 97, Mapping::by_column, std::array{layout_number(rows)});
    for (const Size rows : {383, 384, 385, 767, 768, 769})
        expect_random_gram(rows, 7, Mapping::by_column, both_orders);
}

TEST(Gram, IsRightInEveryLayoutWithEveryMap) {
    for (const Mapping mapping : all_mappings) {
        expect_random_gram(101, 6, mapping, all_layouts);
        expect_random_gram(19, 67, mapping, all_layouts);
    }
}

TEST(Gram, IsRightWhenThreadsSplitTheRows) {
    expect_random_gram(30011, 5, Mapping::by_column, both_orders, {2, 3, 64});
    expect_random_gram(403, 70, Mapping::by_row, std::array{Layout::fortran}, {2, 3});
}

TEST(Gram, IsRightWhenThreadsSplitTheResult) {
    expect_random_gram(101, 150, Mapping::by_column, std::array{Layout::c}, {2, 3});
    expect_random_gram(13, 333, Mapping::by_row, std::array{Layout::fortran}, {1, 2, 64});
}

// Rows that repeat have a known Gram matrix, which spares the long double loops the long data.
TEST(Gram, IsRightOverSeveralSlabsOfPatches) {
    constexpr Size distinct = 7, copies = 60, order = 325;
    Random random(2);
    const Map none(Mapping::none, distinct, order, random);
    const Matrix few = none.data(random);
    const ExpectedGram expected(times(few, std::sqrt(Real{copies})));
    const Array a(
        tabulate(distinct * copies, order, [&](Size i, Size j) { return few(i % distinct, j); }));
    for (const auto& [name, kernels] : every_kernel_table<double>())
        for (const int threads : {1, 3}) {
            prinax::Gram gram = prinax::gram<double>({view_of(a)}, threads, kernels);
            for (double& sum : gram.sums) sum /= std::sqrt(double{copies});
            EXPECT_TRUE(expected.met_by(gram, Type::float64, gram_units)) << name << threads;
        }
}

// float32 sums are drained patch by patch. The copies are a square, so that their root is exact.
TEST(Gram, IsRightInFloat32OverSeveralDrains) {
    constexpr Size distinct = 3, root = 18, order = 370;
    Random random(6);
    const Matrix few = Map(Mapping::none, distinct, order, random).data(random);
    const ExpectedGram expected(times(few, root));
    const Array a(tabulate(distinct * root * root, order,
                           [&](Size i, Size j) { return few(i % distinct, j); }),
                  Type::float32);
    for (const auto& [name, kernels] : every_kernel_table<float>())
        for (const int threads : {1, 3}) {
            std::optional<prinax::GramSum<float>> sum(
                std::in_place, prinax::Operand<float>{view_of(a)}, threads, kernels);
            sum->add({view_of(a)});
            prinax::Gram gram = prinax::collect<float>({&sum, 1}, order, threads);
            for (double& column_sum : gram.sums) column_sum /= root;
            EXPECT_TRUE(expected.met_by(gram, Type::float32, gram_units)) << name << threads;
        }
}

TEST(Gram, LongSumsOfEqualTermsLoseNoMoreThanShortOnes) {
    expect_unmapped_gram(Matrix(200000, 1, 0.1) * Matrix{{1, 7}});
    Random random(3);
    for (const Size columns : {2, 9}) {
        const Map same(Mapping::by_column, 30000, columns, random);
        const Matrix x = same.data(random);
        expect_gram(with_few_distinct_rows(x, 2, random), same, std::array{Layout::c});
    }
}

TEST(Gram, ErrorsFollowEachColumnsOwnSizeEvenIfItChangesLate) {
    Random random(4);
    Matrix x = with_constant_column(with_column_sizes(random.normal(200, 99), 6, random), 50, 0);
    for (Size j = 0; j < x.columns(); j += 2)
        for (Size i = 150; i < x.rows(); ++i) x(i, j) *= j % 4 == 0 ? 1e6 : 1e-6;
    expect_unmapped_gram(x, {1, 2});
}

TEST(Gram, KeepsEveryDigitOfFloat64Data) {
    Random random(5);
    for (const Size columns : {3, 100}) {
        const Matrix x = random.normal(10, columns);
        expect_gram_in<double>(Array(x), Map(Mapping::none, 10, columns, random), ExpectedGram(x),
                               1);
    }
}

TEST(Gram, NaNAndInfReachTheDiagonal) {
    for (const Size columns : {3, 40, 100})
        for (const double bad : {NAN, INFINITY}) {
            Array a(Matrix(20, columns, 1));
            a.set(19, columns - 2, bad);
            for (const auto& [name, kernels] : every_kernel_table<double>()) {
                const prinax::Gram gram = prinax::gram<double>({view_of(a)}, 1, kernels);
                EXPECT_FALSE(std::isfinite(gram.products(columns - 2, columns - 2))) << name;
            }
        }
}

TEST(Gram, TellsAColumnThatUnderflowsFromAColumnOfZeros) {
    for (const Size columns : {3, 40, 100})
        for (const double value : {0.0, 1e-200}) {
            const Array a(with_constant_column(Matrix(20, columns, 1), 1, value));
            for (const auto& [name, kernels] : every_kernel_table<double>()) {
                const prinax::Gram gram = prinax::gram<double>({view_of(a)}, 1, kernels);
                EXPECT_EQ(gram.products(1, 1), 0) << name;
                EXPECT_EQ(gram.underflowed, value > 0) << name;
            }
        }
}

} // namespace
} // namespace tests
