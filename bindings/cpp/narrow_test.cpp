#include "cases.hpp"

template <>
inline constexpr prinax::Type prinax::type_of<Eigen::half> = prinax::Type::float16;

namespace cases {
namespace {

using prinax::Type;

static_assert(!std::constructible_from<prinax::Output, Eigen::MatrixXi&>);
static_assert(!std::constructible_from<prinax::View, std::span<const std::uint64_t>, int, int>);

// x holds B + mean.
void expect_every_call_reads(const prinax::View& x, Type type, double mean = 0) {
    const prinax::Model model = prinax::fit(x);
    EXPECT_EQ(model.type(), type);
    expect_b(model);
    EXPECT_TRUE(near(model.means(), {mean, mean, mean}));
    EXPECT_TRUE(near(model.transform(x), b_scores()));
    EXPECT_TRUE(near(model.project(x), MatrixXd(b().array() + mean)));
    EXPECT_TRUE(near(prinax::covariance(x), b().transpose() * b() / 3));
    EXPECT_TRUE(near(prinax::fit(x, {.components = 1}).log_likelihood(x),
                     std::vector(4, -12.165972176), 1e-9));
}

template <class T>
void expect_reads(Type type, double mean = 0) {
    expect_every_call_reads((b().array() + mean).cast<T>().eval(), type, mean);
}

TEST(Narrow, IntegersKeepTheirWidthAndSign) {
    expect_reads<std::int8_t>(Type::int8);
    expect_reads<std::uint8_t>(Type::uint8, 128);
    expect_reads<std::int16_t>(Type::int16, -300);
    expect_reads<std::uint16_t>(Type::uint16, 32768);
    expect_reads<std::int32_t>(Type::int32, -40000);
    expect_reads<std::int64_t>(Type::int64, -5e9);
}

TEST(Narrow, ScoresMayBeIntegers) {
    EXPECT_TRUE(near(prinax::fit(b()).inverse_transform(b_scores().cast<int>().eval()), b()));
}

template <class Bits, class Half>
std::vector<Bits> bits_of_b() {
    const MatrixXd x = b();
    std::vector<Bits> bits;
    for (const double value : x.reshaped<Eigen::RowMajor>())
        bits.push_back(Bits{Eigen::numext::bit_cast<std::uint16_t>(Half(value))});
    return bits;
}

TEST(Narrow, HalfFloatsPassAsBitsOrAsTheCallersType) {
    expect_every_call_reads({bits_of_b<prinax::Float16, Eigen::half>(), 4, 3}, Type::float16);
    expect_every_call_reads({bits_of_b<prinax::BFloat16, Eigen::bfloat16>(), 4, 3}, Type::bfloat16);
    expect_reads<Eigen::half>(Type::float16);
}

} // namespace
} // namespace cases
