#include "kernels/copy.hpp"

#include "operands.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

TEST(Copy, MovesEveryElementExactlyAtEverySmallSize) {
    Random random(1);
    const Matrix all = Map(Mapping::none, 26, 70, random).data(random);
    Size turn = 0;
    for (Size rows = 1; rows <= all.rows(); ++rows)
        for (const Size columns : {1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 64, 70}) {
            const Matrix x = tabulate(rows, columns, all);
            for (const Type from : all_types)
                for (const Type to : all_types) {
                    const Array a(x, from, layout_number(++turn));
                    const Layout layout = layout_number(turn / 7);
                    Array out(rows, columns, to, layout);
                    ASSERT_TRUE(prinax::copy({view_of(a)}, {mutable_view_of(out)}));
                    ASSERT_TRUE(out == Array(x, to, layout)) << "turn " << turn;
                }
        }
}

TEST(Copy, AppliesBothMapsAndAddsInEveryPairOfLayouts) {
    constexpr Size rows = 27, columns = 67;
    Random random(2);
    for (const Mapping mapping : all_mappings) {
        const Map in(mapping, rows, columns, random),
            back(Mapping::by_column, rows, columns, random);
        const Matrix x = in.data(random), once = back.backwards(in.forwards(x));
        const Expected written(once, once), added(times(once, 2), times(once, 2));
        for (const Layout from : all_layouts)
            for (const Layout to : all_layouts) {
                const Array a(x, Type::float32, from);
                Array out(rows, columns, Type::float64, to);
                for (const bool add : {false, true}) {
                    prinax::copy(in.operand<double>(a),
                                 {mutable_view_of(out), back.affine<double>(), add});
                    ASSERT_TRUE((add ? added : written).met_by(view_of(out), Type::float64, 4))
                        << from << " to " << to;
                }
                ASSERT_TRUE(out.gaps_untouched());
            }
    }
}

TEST(Copy, ReportsOverflowWhereverItIs) {
    for (const Layout layout : all_layouts)
        for (Size i = 0; i < 26; ++i) {
            Array a(Matrix(26, 9, 1)), narrow(26, 9, Type::float32, layout), wide(26, 9);
            a.set(i, i % 9, -1e39);
            EXPECT_FALSE(prinax::copy({view_of(a)}, {mutable_view_of(narrow)})) << layout << i;
            EXPECT_TRUE(prinax::copy({view_of(a)}, {mutable_view_of(wide)}));
        }
}

} // namespace
} // namespace tests
