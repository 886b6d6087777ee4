#include <array>

#include "cases.hpp"

namespace cases {
namespace {

static_assert(!std::constructible_from<prinax::Output, const MatrixXd&>);
static_assert(!std::constructible_from<prinax::Output, Eigen::Map<const MatrixXd>>);
static_assert(!std::constructible_from<prinax::Output, const prinax::Matrix<>&>);
static_assert(!std::constructible_from<prinax::Output, std::span<const double>, int, int>);
static_assert(!std::constructible_from<prinax::View, decltype(b() * 2)>);

// Fills `place` with B, fits it where it lies, then writes scores over it.
template <class Place>
void expect_in_place(Place&& place, double tolerance = 1e-11) {
    place = b().cast<typename std::remove_cvref_t<Place>::Scalar>();
    EXPECT_EQ(prinax::View(place).c_view()->data, &place(0, 0));
    const prinax::Model model = prinax::fit(place);
    expect_b(model, tolerance);
    model.transform_into(b(), place);
    EXPECT_TRUE(near(MatrixXd(place.template cast<double>()), b_scores(), tolerance));
}

TEST(Layouts, EigenMatricesPassInPlace) {
    expect_in_place(MatrixXd(4, 3));
    expect_in_place(RowMajor(4, 3));
    expect_in_place(Eigen::Matrix<float, 4, 3>(), 1e-4);
}

TEST(Layouts, EigenBlocksTransposesAndMapsPassInPlace) {
    MatrixXd storage = MatrixXd::Zero(9, 9);
    expect_in_place(storage.block(2, 1, 4, 3));
    expect_in_place(storage.block(2, 1, 3, 4).transpose());
    expect_in_place(Eigen::Ref<MatrixXd>(storage.topLeftCorner(4, 3)));
    using Stride = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
    expect_in_place(Eigen::Map<MatrixXd, 0, Stride>(storage.data(), 4, 3, Stride(18, 2)));
    expect_in_place(Eigen::Map<RowMajor, 0, Stride>(&storage(8, 8), 4, 3, Stride(-9, -2)));
}

TEST(Layouts, EigenRowsTransformOneByOne) {
    const MatrixXd x = b();
    MatrixXd scores(4, 3);
    const prinax::Model model = prinax::fit(x);
    for (int i = 0; i < 4; ++i) model.transform_into(x.row(i), scores.row(i));
    EXPECT_TRUE(near(scores, b_scores()));
}

TEST(Layouts, RangesAndPointersPassInEitherOrder) {
    const std::vector<double> by_row{6, 23, 11, 6, -5, 25, -18, 1, -19, 6, -19, -17};
    const std::array<float, 12> by_column{6, 6, -18, 6, 23, -5, 1, -19, 11, 25, -19, -17};
    expect_b(prinax::fit({by_row, 4, 3}));
    expect_b(prinax::fit({std::span(by_column), 4, 3, prinax::Order::column_major}), 1e-4);
    expect_b(prinax::fit({&by_row[9], 4, 3, -3, 1}));
    EXPECT_THROW(prinax::View(by_row, 5, 3), prinax::Error);
    EXPECT_THROW(prinax::View(by_row, -4, -3), prinax::Error);
}

TEST(Layouts, ResultsAreInputsToo) {
    const prinax::Model model = prinax::fit(b());
    EXPECT_TRUE(near(model.inverse_transform(model.transform(b())), b()));
    EXPECT_NEAR(model.transform<float>(b())(2, 1), 14, 1e-5);
    EXPECT_EQ(model.transform(MatrixXd(0, 3)).rows(), 0);
}

} // namespace
} // namespace cases
