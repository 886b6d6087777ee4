#include "kernels/byte_gram.hpp"

#include <cmath>

#include "operands.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr std::array byte_types{Type::int8, Type::uint8};

class ByteGram : public testing::Test {
protected:
    void SetUp() override {
        for (const prinax::KernelSet& set : prinax::supported_kernel_sets())
            if (set.bytes) sets_.push_back(&set);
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

        for (const prinax::KernelSet* const set : sets_) {
            SCOPED_TRACE(testing::Message()
                         << set->name << " on " << threads << " threads; " << a.rows << " x " << p
                         << " with strides " << a.row_stride << ", " << a.column_stride);
            ASSERT_TRUE(prinax::has_byte_gram(a, *set));
            expect_exact(prinax::byte_gram({a, none}, threads, *set), x, copies);
            expect_exact(prinax::byte_gram({a, shift}, threads, *set), shifted, copies);
            const prinax::Matrix found = prinax::row_centred_byte_gram(a, threads, *set);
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
        const Size least = type == Type::int8 ? -128 : 0;
        const Matrix x =
            tabulate(rows, columns, [&](Size, Size) { return least + random.integer(0, 255); });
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

    std::vector<const prinax::KernelSet*> sets_;
};

TEST_F(ByteGram, IsExactAtEverySmallSize) {
    for (Size rows = 1; rows <= 19; ++rows)
        for (Size columns = 1; columns <= 19; ++columns)
            for (const Layout layout : {Layout::c, Layout::fortran})
                expect_random_grams(rows, columns, byte_types[(rows / 4 + columns) % 2], layout);
}

TEST_F(ByteGram, IsExactAtEveryEdgeOfAPanelOrABlock) {
    for (Size columns = 20; columns <= 100; ++columns)
        expect_random_grams(1 + columns % 11, columns, byte_types[columns % 2],
                            layout_number(columns));
    for (Size rows = 20; rows <= 140; ++rows)
        expect_random_grams(rows, 1 + rows % 18, byte_types[rows / 4 % 2], layout_number(rows));
}

TEST_F(ByteGram, IsExactInEveryLayout) {
    for (const Type type : byte_types)
        for (const Layout layout : all_layouts) expect_random_grams(70, 51, type, layout);
}

TEST_F(ByteGram, IsExactOnSeveralThreads) {
    expect_random_grams(30011, 5, Type::uint8, Layout::c, 3);
    expect_random_grams(67, 333, Type::int8, Layout::fortran, 3);
}

TEST_F(ByteGram, IsExactWhereAnInt32SumWouldOverflow) {
    for (const Type type : byte_types) {
        const Matrix row = tabulate(
            1, 19, [&](Size, Size j) { return j % 3 == 0 ? lowest(type) : highest(type); });
        const Array stored(row, type);
        prinax::View a = view_of(stored);
        a.rows = 300001;
        a.row_stride = 0;
        for (const int threads : {1, 2}) expect_grams(a, row, threads, a.rows);
    }
}

} // namespace
} // namespace tests
