// A matrix whose PCA is known in closed form, and the checks that compare with it.
#pragma once

#include <Eigen/Core>
#include <gtest/gtest.h>
#include <prinax.hpp>

namespace cases {

using Eigen::MatrixXd;
using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline MatrixXd b() { return MatrixXd{{6, 23, 11}, {6, -5, 25}, {-18, 1, -19}, {6, -19, -17}}; }
inline MatrixXd b_and(double fourth_column) {
    return (MatrixXd(4, 4) << b(), Eigen::Vector4d::Constant(fourth_column)).finished();
}
inline MatrixXd b_axes() { return MatrixXd{{2, 3, 6}, {-3, 6, -2}, {6, 2, -3}} / 7; }
inline MatrixXd b_scores() {
    return MatrixXd{{21, 14, 7}, {21, -14, -7}, {-21, 14, -7}, {-21, -14, 7}};
}

inline testing::AssertionResult near(const MatrixXd& actual, const MatrixXd& expected,
                                     double tolerance = 1e-11) {
    if (actual.rows() == expected.rows() && actual.cols() == expected.cols() &&
        ((actual - expected).array().abs() <= tolerance).all())
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "\n" << actual << "\nis not\n" << expected;
}

inline testing::AssertionResult near(const prinax::Matrix<>& actual, const MatrixXd& expected) {
    return near(RowMajor::Map(actual.data(), actual.rows(), actual.columns()), expected);
}

inline testing::AssertionResult near(std::span<const double> actual,
                                     const std::vector<double>& expected,
                                     double tolerance = 1e-11) {
    return near(MatrixXd(MatrixXd::Map(actual.data(), 1, std::ssize(actual))),
                MatrixXd(MatrixXd::Map(expected.data(), 1, std::ssize(expected))), tolerance);
}

inline void expect_b(const prinax::Model& model, double tolerance = 1e-11) {
    MatrixXd axes(3, 3);
    model.copy_axes(axes);
    EXPECT_TRUE(near(axes, b_axes(), tolerance));
    EXPECT_TRUE(near(model.singular_values(), {42, 28, 14}, tolerance));
}

template <class Call>
void expect_error(prinax::Status status, std::string_view words, const Call& call) {
    try {
        call();
        ADD_FAILURE() << "nothing was thrown for: " << words;
    } catch (const prinax::Error& error) {
        EXPECT_EQ(error.status(), status);
        EXPECT_NE(std::string_view(error.what()).find(words), std::string::npos) << error.what();
    }
}

} // namespace cases
