#include "support/array.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <ostream>

namespace tests {
namespace {

// Repeated, this byte is NaN in every floating-point type.
constexpr char filler = static_cast<char>(0xFF);

// Elements before the first and after the last. An odd count leaves the data unaligned for SIMD.
constexpr Size margin = 17;

// Calls visit(T{}) with the C++ type that stores `type`.
template <class Visitor>
auto with_type(Type type, const Visitor& visit) {
    switch (type) {
    case Type::float64: break;
    case Type::float32: return visit(float{});
    case Type::int8: return visit(std::int8_t{});
    case Type::uint8: return visit(std::uint8_t{});
    case Type::int16: return visit(std::int16_t{});
    case Type::int32: return visit(std::int32_t{});
    case Type::int64: return visit(std::int64_t{});
    case Type::uint16:
    case Type::float16:
    case Type::bfloat16: return visit(std::uint16_t{});
    }
    return visit(double{});
}

bool is_half(Type type) { return type == Type::float16 || type == Type::bfloat16; }

struct HalfFormat {
    int fraction_bits;
    int bias;

    explicit HalfFormat(Type type)
        : fraction_bits(type == Type::float16 ? 10 : 7), bias(type == Type::float16 ? 15 : 127) {}

    int infinity() const { return (2 * bias + 1) << fraction_bits; }
};

std::uint16_t half_bits(Type type, double value) {
    const HalfFormat format(type);
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (!std::isfinite(value)) return sign + format.infinity() + (std::isnan(value) ? 1 : 0);
    const int exponent = std::max(std::ilogb(value), 1 - format.bias);
    const auto significand =
        static_cast<int>(std::rint(std::ldexp(std::abs(value), format.fraction_bits - exponent)));
    return sign + std::min(((exponent + format.bias - 1) << format.fraction_bits) + significand,
                           format.infinity() - 1);
}

std::array<Size, 2> strides(Layout layout, Size rows, Size columns) {
    switch (layout) {
    case Layout::c: return {columns, 1};
    case Layout::fortran: return {1, rows};
    case Layout::c_section: return {columns + 3, 1};
    case Layout::fortran_section: return {1, rows + 5};
    case Layout::strided: return {2 * columns + 1, 2};
    case Layout::rows_reversed: return {-columns, 1};
    case Layout::reversed: return {-1, -rows};
    }
    return {};
}

} // namespace

std::ostream& operator<<(std::ostream& out, Type type) {
    constexpr std::array names{"float64", "float32", "int8",    "uint8",    "int16",
                               "uint16",  "int32",   "float16", "bfloat16", "int64"};
    return out << names[static_cast<std::size_t>(type) - 1];
}

std::ostream& operator<<(std::ostream& out, Layout layout) {
    constexpr std::array names{"C order", "Fortran order", "C section", "Fortran section",
                               "strided", "rows reversed", "reversed"};
    return out << names[static_cast<std::size_t>(layout)];
}

Size bytes_in(Type type) {
    return with_type(type, [](auto zero) { return Size{sizeof zero}; });
}

Type result_type(Type type) {
    return type == Type::float32 || is_half(type) ? Type::float32 : Type::float64;
}

Real lowest(Type type) {
    if (is_half(type)) return -highest(type);
    return with_type(type, []<class T>(T) -> Real { return std::numeric_limits<T>::lowest(); });
}

Real highest(Type type) {
    if (is_half(type)) return half_value(type, HalfFormat(type).infinity() - 1);
    return with_type(type, []<class T>(T) -> Real { return std::numeric_limits<T>::max(); });
}

double half_value(Type type, std::uint16_t bits) {
    const HalfFormat format(type);
    const int magnitude = bits & 0x7FFF, one = 1 << format.fraction_bits;
    const int exponent = magnitude / one, fraction = magnitude % one;
    const double sign = bits == magnitude ? 1 : -1;
    if (magnitude >= format.infinity()) return fraction == 0 ? sign * INFINITY : NAN;
    return sign * std::ldexp(fraction + (exponent > 0 ? one : 0),
                             std::max(exponent, 1) - format.bias - format.fraction_bits);
}

Real unit_roundoff(Type type) {
    return with_type(
        type, []<class T>(T) -> Real { return std::numeric_limits<T>::epsilon() / Real{2}; });
}

Real smallest_positive(Type type) {
    return with_type(type, []<class T>(T) -> Real { return std::numeric_limits<T>::denorm_min(); });
}

Matrix rounded(const Matrix& values, Type type) { return Array(values, type).values(); }

Array::Array(Size rows, Size columns, Type type, Layout layout)
    : type_(type), rows_(rows), columns_(columns) {
    const auto [down, across] = strides(layout, rows, columns);
    row_stride_ = down;
    column_stride_ = across;
    const Size height = std::max<Size>(rows - 1, 0) * down;
    const Size width = std::max<Size>(columns - 1, 0) * across;
    first_ = margin - std::min<Size>(height, 0) - std::min<Size>(width, 0);
    bytes_.assign((std::abs(height) + std::abs(width) + 1 + 2 * margin) * bytes_in(type), filler);
}

Array::Array(const Matrix& values, Type type, Layout layout)
    : Array(values.rows(), values.columns(), type, layout) {
    for (Size j = 0; j < columns_; ++j)
        for (Size i = 0; i < rows_; ++i) set(i, j, values(i, j));
}

Size Array::offset(Size i, Size j) const {
    return (first_ + i * row_stride_ + j * column_stride_) * bytes_in(type_);
}

double Array::operator()(Size i, Size j) const {
    return with_type(type_, [&](auto element) -> double {
        std::memcpy(&element, &bytes_[offset(i, j)], sizeof element);
        return is_half(type_) ? half_value(type_, static_cast<std::uint16_t>(element))
                              : static_cast<double>(element);
    });
}

void Array::set(Size i, Size j, Real value) {
    with_type(type_, [&]<class T>(T element) {
        if constexpr (std::is_floating_point_v<T>)
            element = static_cast<T>(value);
        else if (is_half(type_))
            element = static_cast<T>(half_bits(type_, static_cast<double>(value)));
        else if (!std::isnan(value))
            element = static_cast<T>(std::clamp(std::rint(value), lowest(type_), highest(type_)));
        std::memcpy(&bytes_[offset(i, j)], &element, sizeof element);
    });
}

Matrix Array::values() const { return tabulate(rows_, columns_, *this); }

bool Array::gaps_untouched() const {
    std::vector<char> gaps = bytes_;
    for (Size i = 0; i < rows_; ++i)
        for (Size j = 0; j < columns_; ++j)
            std::fill_n(&gaps[offset(i, j)], bytes_in(type_), filler);
    return std::ranges::count(gaps, filler) == std::ssize(gaps);
}

} // namespace tests
