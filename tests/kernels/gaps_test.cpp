// The values are small whole numbers, so every result is exact.
#include <cmath>

#include "operands.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr double fill = -99, widened_fill = -98;
constexpr prinax::GapMarks marks{fill, widened_fill};
constexpr Size longest = 140;

std::vector<double> whole_numbers(Size count, Size most, Random& random) {
    std::vector<double> values(count);
    for (double& value : values) value = static_cast<double>(random.integer(0, most));
    return values;
}

std::vector<double> with_gaps(Size count, Random& random) {
    const std::array gaps{fill, widened_fill, std::nan("")};
    std::vector<double> values = whole_numbers(count, 9, random);
    for (double& value : values)
        if (random.chance(0.3)) value = gaps[random.integer(0, 2)];
    return values;
}

bool is_gap(double value) { return !(value >= 0); }

TEST(Gaps, AreZeroedAndListedUnlessTheirScaleIsZero) {
    Random random(1);
    for (Size count = 1; count <= longest; ++count) {
        const auto raw = with_gaps(count, random), origin = whole_numbers(count, 9, random),
                   offset = whole_numbers(count, 9, random),
                   scale = whole_numbers(count, 3, random);
        std::vector<double> mapped(count, 0);
        std::vector<prinax::Index> listed;
        for (Size j = 0; j < count; ++j) {
            if (!is_gap(raw[j])) mapped[j] = (raw[j] - origin[j] - offset[j]) * scale[j];
            if (is_gap(raw[j]) && scale[j] != 0) listed.push_back(j);
        }
        for (const prinax::KernelSet& set : prinax::supported_kernel_sets()) {
            std::vector<double> row = raw;
            std::vector<prinax::Index> gaps(count);
            gaps.resize(set.gaps.map(row.data(), count,
                                     {origin.data(), offset.data(), scale.data()}, marks,
                                     row.data(), gaps.data()));
            ASSERT_EQ(row, mapped) << set.name;
            ASSERT_EQ(gaps, listed) << set.name;
        }
    }
}

TEST(Gaps, AreFilledAndTheOtherValuesStretched) {
    Random random(2);
    for (Size count = 1; count <= longest; ++count) {
        const auto values = with_gaps(count, random), centre = whole_numbers(count, 9, random),
                   low_rank = whole_numbers(count, 9, random),
                   stretch = whole_numbers(count, 2, random);
        std::vector<double> expected(count);
        for (Size j = 0; j < count; ++j) {
            expected[j] = centre[j] + low_rank[j];
            if (!is_gap(values[j])) expected[j] += (values[j] - expected[j]) * (1 + stretch[j]);
        }
        for (const prinax::KernelSet& set : prinax::supported_kernel_sets()) {
            std::vector<double> row = low_rank;
            set.gaps.fill(values.data(), centre.data(), stretch.data(), count, marks, row.data(),
                          row.data());
            ASSERT_EQ(row, expected) << set.name;
        }
    }
}

} // namespace
} // namespace tests
