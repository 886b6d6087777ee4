#include "kernels/integer_gram.hpp"

#include <cmath>

#include "operands.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr std::array integer_types{Type::int8, Type::uint8, Type::int16, Type::uint16};

class IntegerGram : public testing::Test {
protected:
    void SetUp() override {
        for (const prinax::IntegerSet& integers : prinax::supported_integer_sets())
            sets_.emplace_back(prinax::active_kernel_set()).integers = &integers;
        if (sets_.empty()) GTEST_SKIP() << "this CPU has no integer dot products";
    }

    // `a` holds the rows of x, `copies` times over.
    void expect_grams(const prinax::View& a, const Matrix& x, int threads, Size copies = 1) const {
        const Size n = x.rows(), p = x.columns();
        const std::vector<double> zeros(p, 0), ones(p, 1), halves(p, 0.5), origin(p, 100.25),
            offset(p, 0.125);
        const prinax::Affine<double> none{zeros.data(), zeros.data(), ones.data()},
            shift{origin.data(), offset.data(), halves.data()};

        // Every product and sum here is exact, in float64 too.
        const Matrix shifted =
            tabulate(n, p, [&](Size i, Size j) { return (x(i, j) - 100.375L) / 2; });
        const Matrix totals = x * Matrix(p, 1, 1);
        const Matrix centred =
            tabulate(n, p, [&](Size i, Size j) { return Real(p) * x(i, j) - totals(i, 0); });
        const Matrix centred_products =
            times(inner_products(centred, centred), Real(copies) / Real(p * p));

        for (const prinax::KernelSet& set : sets_) {
            SCOPED_TRACE(testing::Message()
                         << set.integers->name << " on " << threads << " threads; " << a.rows
                         << " x " << p << " with strides " << a.row_stride << ", "
                         << a.column_stride);
            if (prinax::bytes_in(a.type) == 2 && !set.integers->words.kernels.gram_tile) continue;
            ASSERT_TRUE(prinax::has_integer_gram(a, set));
            expect_exact(prinax::integer_gram({a, none}, threads, set), x, copies);
            expect_exact(prinax::integer_gram({a, shift}, threads, set), shifted, copies);
            const prinax::Matrix found = prinax::row_centred_integer_gram(a, threads, set);
            EXPECT_TRUE(
                Expected(centred_products,
                         tabulate(p, p,
                                  [&](Size i, Size j) { return std::abs(centred_products(i, j)); }))
                    .met_by(found.view(), Type::float64, 4, true));
        }
    }

    void expect_random_grams(Size rows, Size columns, Type type, Layout layout,
                             int threads = 1) const {
        Random random(rows * 1000 + columns);
        const auto least = static_cast<Size>(lowest(type)), most = static_cast<Size>(highest(type));
        const Matrix x =
            tabulate(rows, columns, [&](Size, Size) { return random.integer(least, most); });
        expect_grams(view_of(Array(x, type, layout)), x, threads);
    }

private:
    static void expect_exact(const prinax::Gram& gram, const Matrix& x, Size copies) {
        const Size p = x.columns();
        const Matrix repeated = times(x, Real(copies));
        EXPECT_TRUE(Expected(inner_products(repeated, x), Matrix(p, p))
                        .met_by(gram.products.view(), Type::float64, 0, true));
        EXPECT_TRUE(Expected(inner_products(repeated, Matrix(x.rows(), 1, 1)), Matrix(p, 1))
                        .met_by(prinax::view_of(gram.sums.data(), p, 1, 1, 1), Type::float64, 0));
    }

    std::vector<prinax::KernelSet> sets_;
};

TEST_F(IntegerGram, IsExactAtEverySmallSize) {
    for (Size rows = 1; rows <= 19; ++rows)
        for (Size columns = 1; columns <= 19; ++columns)
            for (const Layout layout : {Layout::c, Layout::fortran})
                expect_random_grams(rows, columns, integer_types[(rows / 4 + columns) % 4], layout);
}

TEST_F(IntegerGram, IsExactAtEveryEdgeOfAPanelOrABlock) {
    for (Size columns = 20; columns <= 100; ++columns)
        expect_random_grams(1 + columns % 11, columns, integer_types[columns % 4],
                            layout_number(columns));
    for (Size rows = 20; rows <= 140; ++rows)
        expect_random_grams(rows, 1 + rows % 18, integer_types[rows / 4 % 4], layout_number(rows));
}

TEST_F(IntegerGram, IsExactInEveryLayout) {
    for (const Type type : integer_types)
        for (const Layout layout : all_layouts) expect_random_grams(70, 51, type, layout);
}

TEST_F(IntegerGram, IsExactOnSeveralThreads) {
    expect_random_grams(30011, 5, Type::uint8, Layout::c, 3);
    expect_random_grams(67, 333, Type::int8, Layout::fortran, 3);
    expect_random_grams(30011, 5, Type::int16, Layout::fortran, 3);
    expect_random_grams(467, 333, Type::uint16, Layout::c, 3);
}

// Columns that rise and fall together make the guess from the means as bad as it can be.
TEST_F(IntegerGram, IsExactAtEverySpreadOfWords) {
    for (const Type type : {Type::int16, Type::uint16})
        for (const Real spread : {0, 1, 2047, 3343, 3344, 3345, 3346, 5000, 32767}) {
            const Matrix x = tabulate(400, 53, [&](Size i, Size j) {
                const Real mean = j % 2 == 0 ? lowest(type) + spread : highest(type) - spread;
                return (i + j / 3) % 2 == 0 ? mean + spread : mean - spread;
            });
            expect_grams(view_of(Array(x, type)), x, 1);
        }
}

TEST_F(IntegerGram, IsExactAboutTheMeanWhereRawSumsWouldPassFloat64) {
    constexpr Size n = 9000001;
    const std::array<std::int16_t, 3> row{32767, -32767, 32765};
    const std::array<double, 3> origin{32766, -32765, 32762}, zeros{}, ones{1, 1, 1};
    const prinax::View a{
        reinterpret_cast<const char*>(row.data()), prinax::Type::int16, n, 3, 0, 1};
    if (!prinax::has_integer_gram(a)) GTEST_SKIP() << "this set has no 16-bit dot products";
    const prinax::Gram gram =
        prinax::integer_gram({a, {origin.data(), zeros.data(), ones.data()}}, 1);
    for (Size j = 0; j < 3; ++j) {
        EXPECT_EQ(gram.sums[j], n * (row[j] - origin[j]));
        for (Size i = 0; i <= j; ++i)
            EXPECT_EQ(gram.products(i, j), n * (row[i] - origin[i]) * (row[j] - origin[j]));
    }
}

TEST_F(IntegerGram, IsExactWhereAnInt32SumWouldOverflow) {
    for (const Type type : integer_types) {
        const Matrix row = tabulate(
            1, 19, [&](Size, Size j) { return j % 3 == 0 ? lowest(type) : highest(type); });
        const Array stored(row, type);
        prinax::View a = view_of(stored);
        a.rows = prinax::bytes_in(a.type) == 1 ? 300001 : 30001;
        a.row_stride = 0;
        for (const int threads : {1, 2}) expect_grams(a, row, threads, a.rows);
    }
}

} // namespace
} // namespace tests
