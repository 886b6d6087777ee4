#include "kernels/survey.hpp"

#include <cmath>

#include "operands.hpp"

namespace tests {
namespace {

// Rows 0, 1 and 2 hold each column's sum, sum of squares and peak.
Expected exact_survey(const Matrix& a) {
    Matrix values(3, a.columns()), sizes(3, a.columns());
    for (Size j = 0; j < a.columns(); ++j) {
        for (const Real element : a.column(j)) {
            values(0, j) += element;
            sizes(0, j) += std::abs(element);
            sizes(1, j) = values(1, j) += element * element;
            sizes(2, j) = values(2, j) = std::max(values(2, j), std::abs(element));
        }
    }
    return {values, sizes};
}

void expect_survey(Size rows, Size columns, Size variant) {
    Random random(variant);
    const Map map(all_mappings[variant % 3], rows, columns, random);
    const Matrix x = map.data(random);
    const Expected expected = exact_survey(map.forwards(x));
    const Array a(x, all_types[variant % 2], layout_number(variant));
    const Array earlier(Matrix(rows, columns + 2, 1e9));
    for (const auto& [name, kernels] : every_kernel_table<double>()) {
        prinax::Surveyor surveyor(rows, columns + 2, kernels);
        surveyor.survey({view_of(earlier)});
        surveyor.survey(map.operand<double>(a));
        std::vector<double> found;
        for (Size j = 0; j < columns; ++j)
            found.insert(found.end(), {surveyor.sum(j), surveyor.squares(j), surveyor.peak(j)});
        ASSERT_TRUE(
            expected.met_by(prinax::view_of(found.data(), 3, columns, 1, 3), Type::float64, 16))
            << name << ", " << rows << " x " << columns << ", variant " << variant;
    }
}

TEST(Surveyor, IsRightAtEverySmallSizeAndForgetsItsLastSurvey) {
    Size variant = 0;
    for (Size rows = 1; rows <= 17; ++rows)
        for (Size columns = 1; columns <= 26; ++columns) expect_survey(rows, columns, variant++);
}

TEST(Surveyor, IsRightAcrossBlocksAndPanels) {
    for (Size variant = 0; variant < 7; ++variant) {
        expect_survey(190 + variant, 50, variant);
        expect_survey(9, 2100, variant);
    }
}

} // namespace
} // namespace tests
