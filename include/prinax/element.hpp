// What a matrix may hold.
#ifndef PRINAX_ELEMENT_HPP
#define PRINAX_ELEMENT_HPP

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>

#include "error.hpp"

namespace prinax::inline v0 {

enum class Type : std::uint8_t {
    float64 = PRINAX_FLOAT64,
    float32 = PRINAX_FLOAT32,
    int8 = PRINAX_INT8,
    uint8 = PRINAX_UINT8,
    int16 = PRINAX_INT16,
    uint16 = PRINAX_UINT16,
    int32 = PRINAX_INT32,
    float16 = PRINAX_FLOAT16,
    bfloat16 = PRINAX_BFLOAT16,
    int64 = PRINAX_INT64
};

// The bits of the half floats, for which C++20 has no types.
enum class Float16 : std::uint16_t {};
enum class BFloat16 : std::uint16_t {};

// How the library reads a T. Specialise it for a half float of your own, such as Eigen::half.
// clang-format off
template <class T> inline constexpr std::nullopt_t type_of = std::nullopt;
template <> inline constexpr Type type_of<double> = Type::float64;
template <> inline constexpr Type type_of<float> = Type::float32;
template <> inline constexpr Type type_of<std::int8_t> = Type::int8;
template <> inline constexpr Type type_of<std::uint8_t> = Type::uint8;
template <> inline constexpr Type type_of<std::int16_t> = Type::int16;
template <> inline constexpr Type type_of<std::uint16_t> = Type::uint16;
template <> inline constexpr Type type_of<std::int32_t> = Type::int32;
template <> inline constexpr Type type_of<std::int64_t> = Type::int64;
template <> inline constexpr Type type_of<Float16> = Type::float16;
template <> inline constexpr Type type_of<BFloat16> = Type::bfloat16;
// clang-format on

// What an input may hold.
template <class T>
concept Element = std::same_as<decltype(type_of<T>), const Type>;

// What a result may hold.
template <class T>
concept Real = std::same_as<T, double> || std::same_as<T, float>;

// A vector, array or span of such input.
template <class R>
concept Elements = std::ranges::contiguous_range<R> && Element<std::ranges::range_value_t<R>>;

namespace detail {

template <Element T>
inline constexpr prinax_type code_of = static_cast<prinax_type>(type_of<T>);

} // namespace detail

} // namespace prinax::inline v0

#endif // PRINAX_ELEMENT_HPP
