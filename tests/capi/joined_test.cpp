// Dense views side by side are one matrix.
#include <cmath>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

// The columns of a matrix in parts of widths 0, 1, 2, 0, 1, 2 and so on, each in another layout.
struct Parts {
    Parts(const Matrix& x, const std::vector<Type>& types) : rows(x.rows()), columns(x.columns()) {
        for (Size first = 0, part = 0; first < columns; ++part) {
            const Size width = std::min(part % 3, columns - first);
            arrays.emplace_back(
                tabulate(rows, width, [&](Size i, Size j) { return x(i, first + j); }),
                types[part % types.size()], layout_number(part));
            first += width;
        }
        for (const Array& array : arrays) views.push_back(input(array));
    }

    View joined(prinax_type type = PRINAX_FLOAT64) const {
        View view;
        prinax_view_joined(&view, views.data(), type, rows, columns, std::ssize(views));
        return view;
    }

    Size rows, columns;
    std::vector<Array> arrays;
    std::vector<prinax_view> views;
};

Matrix whole_numbers(Size rows, Size columns) {
    return rounded(filling(Type::int8, ordinary_data(rows, columns)), Type::int8);
}

TEST(Joined, MeetsTheContractInPartsOfAnyTypesAndLayouts) {
    for (const auto& [n, p] : {std::pair<Size, Size>(40, 9), {90'000, 7}, {6, 700}}) {
        const Matrix x = whole_numbers(n, p);
        const Settings settings{.components = 4, .threads = 2};
        const Parts mixed(x,
                          {Type::float64, Type::int8, Type::float16, Type::int64, Type::float32}),
            alike(x, {Type::int16});
        for (const View& view : {mixed.joined(), alike.joined(PRINAX_INT16)}) {
            const Oracle oracle(x, static_cast<Type>(view.type), settings);
            Array scores(n, 4, Type::float64);
            const Model model = fit(view, settings, output(scores));
            EXPECT_TRUE(oracle.accepts(model.get(), settings, &scores)) << n << " x " << p;
        }
    }
}

TEST(Joined, RefusesPartsThatDoNotMakeTheMatrix) {
    Parts parts(whole_numbers(5, 4), {Type::float32, Type::float64});
    EXPECT_TRUE(bad_argument(try_fit(parts.joined(PRINAX_FLOAT32)), {"must be float64"}));
    parts.columns = 5;
    EXPECT_TRUE(bad_argument(try_fit(parts.joined()), {"5 columns", "parts have 4"}));
    parts.columns = 4;
    EXPECT_TRUE(bad_argument(try_fit(parts.joined(), {.components = 1}, output(parts.arrays[1])),
                             {"overlaps"}));
    parts.arrays[2].set(3, 1, NAN);
    EXPECT_TRUE(bad_data(try_fit(parts.joined()), {"row 3, column 2"}));
    parts.views[1].rows = 4;
    EXPECT_TRUE(bad_argument(try_fit(parts.joined()), {"5 rows", "part 1 has 4"}));
    parts.views[1] = parts.joined();
    EXPECT_TRUE(bad_argument(try_fit(parts.joined()), {"a part", "one dense array"}));
    parts.views.clear();
    EXPECT_TRUE(bad_argument(try_fit(parts.joined()), {"0 parts"}));
}

} // namespace
} // namespace tests
