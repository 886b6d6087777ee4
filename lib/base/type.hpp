// The element types of the caller's matrices. This is the one list of them.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "base/index.hpp"

namespace prinax {

// IEEE binary16. The conversion has no branch, so loops over it vectorise.
struct Float16 {
    std::uint16_t bits;

    [[gnu::always_inline]] operator float() const {
        const std::uint32_t magnitude = bits & 0x7FFFU, sign = (bits & 0x8000U) << 16;
        const std::uint32_t subnormal_mask = -std::uint32_t{magnitude < 0x0400},
                            special_mask = -std::uint32_t{magnitude >= 0x7C00};
        const std::uint32_t normal =
            ((magnitude << 13) + (112U << 23)) | (special_mask & 0x7F800000U);
        const auto subnormal = __builtin_bit_cast(
            std::uint32_t, static_cast<float>(static_cast<std::int32_t>(magnitude)) * 0x1p-24F);
        return __builtin_bit_cast(float,
                                  sign | (subnormal & subnormal_mask) | (normal & ~subnormal_mask));
    }
};

// The upper half of a float32.
struct BFloat16 {
    std::uint16_t bits;

    [[gnu::always_inline]] operator float() const {
        return __builtin_bit_cast(float, std::uint32_t{bits} << 16);
    }
};

// Numbered as in the C API.
enum class Type {
    float64 = 1,
    float32,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    float16,
    bfloat16,
    int64
};

// The table of types, from which all else that is known of them follows. Calls visit(T{}) with the
// C++ type that `type` names.
template <class Visitor>
[[gnu::always_inline]] constexpr decltype(auto) with_type(Type type, Visitor&& visit) {
    switch (type) {
    case Type::float64: break;
    case Type::float32: return visit(float{});
    case Type::int8: return visit(std::int8_t{});
    case Type::uint8: return visit(std::uint8_t{});
    case Type::int16: return visit(std::int16_t{});
    case Type::uint16: return visit(std::uint16_t{});
    case Type::int32: return visit(std::int32_t{});
    case Type::float16: return visit(Float16{});
    case Type::bfloat16: return visit(BFloat16{});
    case Type::int64: return visit(std::int64_t{});
    }
    return visit(double{});
}

// The table reads an unknown code as float64.
constexpr bool is_type(int code) {
    const auto type = static_cast<Type>(code);
    return type == Type::float64 ||
           with_type(type, []<class T>(T) { return !std::is_same_v<T, double>; });
}

// A binary format's significant bits, and the exponents of its normal numbers as frexp gives them.
// An integer type has only the bits.
struct Format {
    int digits, least_exponent, greatest_exponent;
};

template <class T>
constexpr Format format_of = [] {
    using Limits = std::numeric_limits<T>;
    static_assert(Limits::is_specialized, "give this type's format below");
    return Format{Limits::digits, Limits::min_exponent, Limits::max_exponent};
}();
template <>
inline constexpr Format format_of<Float16>{11, -13, 16};
template <>
inline constexpr Format format_of<BFloat16>{8, -125, 128};

constexpr Format format_in(Type type) {
    return with_type(type, []<class T>(T) { return format_of<T>; });
}

// float if it holds every value of T, and otherwise double, which rounds only int64.
template <class T>
using Widened = std::conditional_t<format_of<T>.digits <= format_of<float>.digits, float, double>;

// For the two types of arithmetic.
template <class T>
constexpr Type type_of = std::is_same_v<T, float> ? Type::float32 : Type::float64;

constexpr Index bytes_in(Type type) {
    return with_type(type, []<class T>(T) { return bytes_of<T>; });
}

constexpr bool is_integer(Type type) {
    return with_type(type, []<class T>(T) { return std::is_integral_v<T>; });
}

// float32 and narrower: data that were rounded to at most 24 bits.
constexpr bool is_short_float(Type type) { return type != Type::float64 && !is_integer(type); }

} // namespace prinax
