#include "kernels/symmetric_multiplier.hpp"

#include <cmath>

#include "operands.hpp"

namespace tests {
namespace {

// The matrix is far outside float32's range until it is scaled, and has NaN below its diagonal.
template <class T>
void expect_products(Size order, int threads) {
    constexpr Size vectors = prinax::SymmetricMultiplier<T>::vectors;
    constexpr double scale = 0x1p-190;
    Random random(order);
    const Matrix upper = Map(Mapping::none, order, order, random).data(random),
                 x = Map(Mapping::none, order, vectors, random).data(random);
    const Matrix a = tabulate(
        order, order, [&](Size i, Size j) { return upper(std::min(i, j), std::max(i, j)); });
    const Expected expected(inner_products(a, x), norm_products(a, x));

    prinax::Matrix given(order, order, NAN), factor(order, vectors);
    for (Size i = 0; i < order; ++i) {
        for (Size j = i; j < order; ++j) given(i, j) = static_cast<double>(a(i, j)) / scale;
        for (Size j = 0; j < vectors; ++j) factor(i, j) = static_cast<double>(x(i, j));
    }
    for (const auto& [name, kernels] : every_kernel_table<T>()) {
        prinax::SymmetricMultiplier<T> times(given, scale, threads, kernels);
        const prinax::Matrix first = times(factor), second = times(factor);
        ASSERT_TRUE(expected.met_by(first.view(), type_of<T>, 16)) << name << ", order " << order;
        ASSERT_TRUE(std::ranges::equal(first.span(), second.span())) << name;
    }
}

TEST(SymmetricMultiplier, ReadsOneTriangleAtEveryEdgeOfABlock) {
    for (const Size order : {1, 19, 112, 113}) {
        expect_products<float>(order, 1);
        expect_products<double>(order, 1);
    }
}

TEST(SymmetricMultiplier, AddsUpTheSharesOfSeveralThreads) {
    constexpr Size order = 350;
    ASSERT_GT(prinax::threads_for(order * order * 16, 4), 1);
    expect_products<float>(order, 4);
    expect_products<double>(order, 4);
}

} // namespace
} // namespace tests
