// A dense matrix in someone else's memory, with any element type and signed strides.
#pragma once

#include <type_traits>

#include "base/type.hpp"

namespace prinax {

template <class Byte>
struct BasicView {
    Byte* data = nullptr;
    Type type = Type::float64;
    Index rows = 0;
    Index columns = 0;
    Index row_stride = 0; // in elements
    Index column_stride = 0;

    Byte* address(Index i, Index j) const {
        return data + (i * row_stride + j * column_stride) * bytes_in(type);
    }

    double operator()(Index i, Index j) const {
        return with_type(
            type, [&]<class T>(T) -> double { return *reinterpret_cast<const T*>(address(i, j)); });
    }

    BasicView transposed() const { return {data, type, columns, rows, column_stride, row_stride}; }

    // Rows first, first + step, ...
    BasicView row_range(Index first, Index count, Index step = 1) const {
        return {address(first, 0), type, count, columns, row_stride * step, column_stride};
    }

    BasicView column_range(Index first, Index count) const {
        return {address(0, first), type, rows, count, row_stride, column_stride};
    }

    operator BasicView<const char>() const
        requires(!std::is_const_v<Byte>)
    {
        return {data, type, rows, columns, row_stride, column_stride};
    }
};

using View = BasicView<const char>;
using MutableView = BasicView<char>;

template <class T>
auto view_of(T* data, Index rows, Index columns, Index row_stride, Index column_stride) {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return BasicView<Byte>{reinterpret_cast<Byte*>(data),
                           type_of<std::remove_const_t<T>>,
                           rows,
                           columns,
                           row_stride,
                           column_stride};
}

} // namespace prinax
