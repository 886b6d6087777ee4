// A caller's matrix: stored in one element type and one layout, with NaN in every gap, so that a
// stray read spoils the result and a stray write can be seen.
#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>

#include "reference/matrix.hpp"

namespace tests {

using reference::Matrix;
using reference::Real;
using reference::Size;
using reference::tabulate;
using reference::Vector;

// Numbered as in the C API.
enum class Type : std::uint8_t {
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

// Those that a call can both read and write, and those that it can only read.
inline constexpr std::array all_types{Type::float64, Type::float32};
inline constexpr std::array narrow_types{Type::int8,  Type::uint8, Type::int16,   Type::uint16,
                                         Type::int32, Type::int64, Type::float16, Type::bfloat16};

enum class Layout : std::uint8_t {
    c,
    fortran,
    c_section,       // part of a wider array
    fortran_section, // part of a taller array
    strided,         // neither stride is 1
    rows_reversed,   // C order, last row first
    reversed         // Fortran order, both strides negative
};
inline constexpr std::array all_layouts{
    Layout::c,       Layout::fortran,       Layout::c_section, Layout::fortran_section,
    Layout::strided, Layout::rows_reversed, Layout::reversed};

// Each layout in turn, for sweeps that cannot afford all of them on every case.
inline Layout layout_number(Size number) { return all_layouts[number % std::ssize(all_layouts)]; }

std::ostream& operator<<(std::ostream& out, Type type);
std::ostream& operator<<(std::ostream& out, Layout layout);

Size bytes_in(Type type);

// The one of all_types whose accuracy is promised for data of this type.
Type result_type(Type type);

// The finite values at either end of a type's range.
Real lowest(Type type);
Real highest(Type type);

// The value of a float16 or bfloat16, by its definition.
double half_value(Type type, std::uint16_t bits);

// For float64 and float32.
Real unit_roundoff(Type type);
Real smallest_positive(Type type);

// The values that an array of this type would hold. Narrow types saturate, and an integer takes NaN
// as 0.
Matrix rounded(const Matrix& values, Type type);

class Array {
public:
    // Full of NaN, to be written to.
    Array(Size rows, Size columns, Type type = Type::float64, Layout layout = Layout::c);
    explicit Array(const Matrix& values, Type type = Type::float64, Layout layout = Layout::c);

    Type type() const { return type_; }
    Size rows() const { return rows_; }
    Size columns() const { return columns_; }
    Size row_stride() const { return row_stride_; }
    Size column_stride() const { return column_stride_; }
    char* data() { return bytes_.data() + offset(0, 0); }
    const char* data() const { return bytes_.data() + offset(0, 0); }

    double operator()(Size i, Size j) const;
    void set(Size i, Size j, Real value);
    Matrix values() const;

    bool gaps_untouched() const;

    // Bit for bit, layout included.
    bool operator==(const Array&) const = default;

private:
    Size offset(Size i, Size j) const;

    Type type_;
    Size rows_;
    Size columns_;
    Size row_stride_ = 0;
    Size column_stride_ = 0;
    Size first_ = 0;
    std::vector<char> bytes_;
};

} // namespace tests
