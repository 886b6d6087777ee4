// Data past what 32 bits can count, in pages that are never written and so take no memory.
#include <cmath>

#include "support/data.hpp"
#include "support/pages.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

constexpr Size past_31_bits = (Size{1} << 31) + 4096;

// A C-order int8 matrix that is 0 but for B in its last rows and columns.
class BInTheCorner {
public:
    BInTheCorner(Size n, Size p) : pages_(n * p) {
        auto* const data = static_cast<std::int8_t*>(pages_.data());
        for (Size i = 0; i < 4; ++i)
            for (Size j = 0; j < 3; ++j)
                data[(n - 4 + i) * p + p - 3 + j] = static_cast<std::int8_t>(b_stacked()(i, j));
        prinax_view_dense(&view, data, PRINAX_INT8, n, p, p, 1);
    }

    void expect_b(const Model& model) const {
        EXPECT_EQ(prinax_model_rows(model.get()), view.rows);
        EXPECT_TRUE(near(row_of(prinax_model_singular_values(model.get()), 1), {{42}}, 1e-11));
        EXPECT_NEAR(prinax_model_ratios(model.get())[0], 9.0 / 14, 1e-12);
        EXPECT_TRUE(near(row_of(prinax_model_axes(model.get()) + view.columns - 3, 3),
                         times({{2, 3, 6}}, Real{1} / 7), 1e-12));
    }

    View view{};

private:
    Pages pages_;
};

TEST(Size, ATallMatrixMayHaveMoreThan2To31Elements) {
    const BInTheCorner x(past_31_bits / 32, 32);
    x.expect_b(fit(x.view, {.components = 1}));
}

TEST(Size, AWideMatrixMayHaveMoreThan2To31Elements) {
    const BInTheCorner x(512, past_31_bits / 512);
    x.expect_b(fit(x.view, {.components = 1}));
}

TEST(Size, AFitMayHaveMoreThan2To31Rows) {
    Pages pages(past_31_bits * Size{sizeof(float)});
    auto* const data = static_cast<float*>(pages.data());
    View x{};
    prinax_view_dense(&x, data, PRINAX_FLOAT32, past_31_bits, 1, 1, 1);
    data[past_31_bits - 2] = 3;
    data[past_31_bits - 1] = -3;
    const Model model = fit(x);
    EXPECT_EQ(prinax_model_rows(model.get()), past_31_bits);
    EXPECT_NEAR(prinax_model_singular_values(model.get())[0], std::sqrt(18), 1e-6);
}

} // namespace
} // namespace tests
