#include <Eigen/SparseCore>

#include "cases.hpp"

namespace cases {
namespace {

using prinax::Input;
using prinax::Status;
using Sparse = Eigen::SparseMatrix<double>;

static_assert(!std::constructible_from<prinax::View, Input>);
static_assert(!std::constructible_from<prinax::View, Sparse>);

void expect_every_call_reads(const Input& x) {
    MatrixXd scores(4, 3);
    const prinax::Model model = prinax::fit(x, {}, scores);
    expect_b(model);
    EXPECT_TRUE(near(scores, b_scores()));
    EXPECT_TRUE(near(model.transform(x), b_scores()));
    EXPECT_TRUE(near(prinax::covariance(x), b().transpose() * b() / 3));
    expect_b(prinax::Workspace().fit(x));
}

template <class T, class I>
void expect_both_forms_read() {
    const std::vector<T> by_row{6, 23, 11, 6, -5, 25, -18, 1, -19, 6, -19, -17};
    const std::vector<T> by_column{6, 6, -18, 6, 23, -5, 1, -19, 11, 25, -19, -17};
    const std::vector<I> columns{0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2}, row_offsets{0, 3, 6, 9, 12};
    const std::vector<I> rows{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}, column_offsets{0, 4, 8, 12};
    expect_every_call_reads(Input::csr(by_row, columns, row_offsets, 4, 3));
    expect_every_call_reads(Input::csc(std::span(by_column), rows, column_offsets, 4, 3));
}

TEST(Sparse, RangesPassInBothFormsAndIndexWidths) {
    expect_both_forms_read<double, std::int32_t>();
    expect_both_forms_read<std::int8_t, std::int64_t>();
}

TEST(Sparse, EigenMatricesPassInPlace) {
    const Sparse x = b().sparseView(), transposed = x.transpose();
    EXPECT_EQ(Input(x).c_view()->data, x.valuePtr());
    expect_every_call_reads(x);
    expect_every_call_reads(transposed.transpose());
    expect_every_call_reads(Eigen::SparseMatrix<double, Eigen::RowMajor, std::int64_t>(x));
}

// Blocks B, B/2, B/3 and so on lie along the diagonal.
TEST(Sparse, AFewComponentsOfALargeMatrixTakeTheKrylovRoute) {
    constexpr int blocks = 600;
    const MatrixXd block = b();
    Sparse x(4 * blocks, 3 * blocks);
    for (int k = 0; k < blocks; ++k)
        for (int j = 0; j < 3; ++j)
            for (int i = 0; i < 4; ++i) x.insert(4 * k + i, 3 * k + j) = block(i, j) / (k + 1);
    x.makeCompressed();
    const prinax::Model model = prinax::fit(x, {.components = 2, .route = prinax::Route::krylov});
    EXPECT_EQ(model.route(), prinax::Route::krylov);
    EXPECT_TRUE(near(model.singular_values(), {42, 28}));
}

TEST(Sparse, ArraysThatDisagreeAreRefused) {
    const std::vector values{1., 2.};
    const std::vector indices{0, 2}, offsets{0, 1, 2}, beyond{0, 1, 3};
    expect_error(Status::argument, "3 indices for 2 values",
                 [&] { Input::csr(values, offsets, offsets, 2, 3); });
    expect_error(Status::argument, "3 offsets for 3 columns",
                 [&] { Input::csc(values, indices, offsets, 2, 3); });
    expect_error(Status::argument, "its 2 entries",
                 [&] { prinax::fit(Input::csr(values, indices, beyond, 2, 3)); });
    expect_error(Status::argument, "index 2 in row 1",
                 [&] { prinax::fit(Input::csr(values, indices, offsets, 2, 2)); });
    Sparse uncompressed(4, 3);
    uncompressed.insert(1, 1) = 1;
    expect_error(Status::argument, "makeCompressed", [&] { prinax::fit(uncompressed); });
}

} // namespace
} // namespace cases
