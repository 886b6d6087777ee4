#include "kernels/multiply.hpp"

#include <cmath>

#include "operands.hpp"

namespace tests {
namespace {

struct Case {
    Size rows;
    Size depth;
    Size columns;
    Size variant; // chooses the maps, the layouts, and whether to add to the destination
};

// out = A B, with both maps.
class Product {
public:
    explicit Product(const Case& c)
        : case_(c), random_(c.variant),
          in_map_(all_mappings[c.variant % 3], c.rows, c.depth, random_),
          out_map_(all_mappings[c.variant / 3 % 2], c.rows, c.columns, random_),
          add_(c.variant % 5 == 0), a_(in_map_.data(random_)),
          b_(Map(Mapping::none, c.depth, c.columns, random_).data(random_)), expected_(exact()) {}

    template <class T>
    void expect_in(Type data, Type result, std::initializer_list<int> thread_counts,
                   Size block_bytes = 0) const {
        const Array a(a_, data, layout_number(case_.variant));
        const Array b(b_, type_of<T>, case_.variant % 4 == 0 ? Layout::c_section : Layout::fortran);
        const Layout layout = layout_number(case_.variant / 7);
        const Array start = add_ ? Array(Matrix(case_.rows, case_.columns, before), result, layout)
                                 : Array(case_.rows, case_.columns, result, layout);
        const Type coarser = result == Type::float32 ? result : type_of<T>;
        for (auto [name, kernels] : every_kernel_table<T>()) {
            if (block_bytes > 0) {
                kernels.block_bytes = block_bytes;
                kernels.tile_depth = 4;
            }
            std::vector<Array> outs;
            for (const int threads : thread_counts) {
                Array& out = outs.emplace_back(start);
                const bool finite = prinax::multiply<T>(
                    in_map_.operand<T>(a), view_of(b),
                    {mutable_view_of(out), out_map_.affine<T>(), add_}, threads, kernels);
                ASSERT_TRUE(finite && out == outs.front()) << name << ", " << threads << " threads";
            }
            ASSERT_TRUE(outs[0].gaps_untouched()) << name;
            ASSERT_TRUE(expected_.met_by(view_of(outs[0]), coarser, 16))
                << name << ": " << data << " in " << type_of<T> << " to " << result;
        }
    }

private:
    static constexpr Real before = 3;

    Expected exact() const {
        const Matrix a = transposed(in_map_.forwards(a_));
        Matrix values = out_map_.backwards(inner_products(a, b_));
        Matrix sizes = out_map_.backwards(norm_products(a, b_));
        if (add_)
            for (Matrix* const matrix : {&values, &sizes})
                for (Size j = 0; j < matrix->columns(); ++j)
                    for (Real& element : matrix->column(j)) element += before;
        return {values, sizes};
    }

    Case case_;
    Random random_;
    Map in_map_;
    Map out_map_;
    bool add_;
    Matrix a_;
    Matrix b_;
    Expected expected_;
};

void expect_product(const Case& c, std::initializer_list<int> thread_counts = {1}) {
    SCOPED_TRACE(testing::Message()
                 << c.rows << " x " << c.depth << " x " << c.columns << ", variant " << c.variant);
    const Product product(c);
    product.expect_in<double>(Type::float64, Type::float64, thread_counts);
    product.expect_in<double>(Type::float32, all_types[c.variant % 2], thread_counts);
    product.expect_in<float>(Type::float32, Type::float32, thread_counts);
}

TEST(Multiply, IsRightAtEverySmallSize) {
    Size variant = 0;
    for (Size rows = 1; rows <= 50; ++rows)
        for (Size columns = 1; columns <= 17; ++columns, ++variant)
            expect_product({rows, 1 + variant % 19, columns, variant});
}

TEST(Multiply, IsRightInEveryPairOfLayoutsWithEveryMap) {
    for (Size variant = 0; variant < Size{7} * 7 * 6; ++variant)
        expect_product({variant % 11 == 0 ? 2 : 19, 17, 9, variant});
}

TEST(Multiply, IsRightForAFewRowsAtEveryDepth) {
    for (Size depth = 1; depth <= 70; ++depth)
        expect_product({1 + depth % 3, depth, 1 + depth % 13, 4 * depth + 1});
    expect_product({1, 2100, 3, 1});
    expect_product({3, 20, 300, 10});
}

TEST(Multiply, IsRightAcrossBlocks) {
    for (const Size variant : {0, 1, 10}) {
        expect_product({200, 131, 3, variant});
        expect_product({50, 1030, 2, variant});
        expect_product({5, 140, 270, variant});
        expect_product({50, 3, 270, variant});
    }
}

TEST(Multiply, GivesTheSameBitsWhetherThreadsSplitRowsOrColumns) {
    expect_product({5003, 9, 4, 4}, {1, 2, 3, 64});
    expect_product({20, 16, 2000, 15}, {1, 2, 3, 64});
}

// Small blocks make these small products take the way of large ones.
TEST(Multiply, IsRightWhenBIsPackedToo) {
    for (const Size variant : {0, 1, 10}) {
        const Product product({201, 9, 197, variant});
        product.expect_in<double>(Type::float64, Type::float64, {1, 3}, 512);
        product.expect_in<float>(Type::float32, Type::float32, {1, 3}, 512);
    }
}

TEST(Multiply, GivesTheSameBitsWhenThreadsSplitALongDepth) {
    for (const Size variant : {0, 1, 5}) expect_product({30, 4500, 8, variant}, {1, 2, 3, 64});
}

TEST(Multiply, ReportsResultsThatAreNotFiniteInTheDestinationsType) {
    const Array b(Matrix(2, 3, 1), Type::float64, Layout::fortran);
    for (const auto& [name, kernels] : every_kernel_table<double>())
        for (const Size rows : {1, 30})
            for (const Layout layout : all_layouts)
                for (const double value : {1e30, 1e300, double{NAN}, -double{INFINITY}})
                    for (const Type type : all_types) {
                        Array a(Matrix(rows, 2, 1)), out(rows, 3, type, layout);
                        a.set(rows - 1, 1, value);
                        EXPECT_EQ(prinax::multiply<double>({view_of(a)}, view_of(b),
                                                           {mutable_view_of(out)}, 1, kernels),
                                  std::abs(value) < (type == Type::float32 ? 3e38 : 1e308))
                            << name << ", " << value << " to " << type << ", " << layout;
                    }
}

} // namespace
} // namespace tests
