#include "support/array.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <ostream>

namespace tests {
namespace {

// Repeated, this byte is NaN in every floating-point type.
constexpr char filler = static_cast<char>(0xFF);

// Elements before the first and after the last. An odd count leaves the data unaligned for SIMD.
constexpr Size margin = 17;

// Calls visit(T{}) with the C++ type that `type` names.
template <class Visitor>
auto with_type(Type type, const Visitor& visit) {
    return type == Type::float32 ? visit(float{}) : visit(double{});
}

Size bytes_in(Type type) {
    return with_type(type, [](auto zero) { return Size{sizeof zero}; });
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
    return out << (type == Type::float32 ? "float32" : "float64");
}

std::ostream& operator<<(std::ostream& out, Layout layout) {
    constexpr std::array names{"C order", "Fortran order", "C section", "Fortran section",
                               "strided", "rows reversed", "reversed"};
    return out << names[static_cast<std::size_t>(layout)];
}

Real unit_roundoff(Type type) {
    return with_type(type,
                     []<class T>(T) -> Real { return std::numeric_limits<T>::epsilon() / 2; });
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
        return element;
    });
}

void Array::set(Size i, Size j, Real value) {
    with_type(type_, [&]<class T>(T element) {
        element = static_cast<T>(value);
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
