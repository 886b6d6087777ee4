// Dense matrices: views of the caller's, and results that own their elements.
#ifndef PRINAX_MATRIX_HPP
#define PRINAX_MATRIX_HPP

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "element.hpp"

namespace prinax::inline v0 {

using Index = std::int64_t;

enum class Order : std::uint8_t { row_major, column_major };

// A matrix in memory that describes itself as Eigen's matrices, blocks and maps do.
template <class M>
concept Strided = requires(M& matrix) {
    *matrix.data();
    matrix.rows(), matrix.cols(), matrix.rowStride(), matrix.colStride();
};

namespace detail {

inline std::size_t elements(Index rows, Index columns) {
    if (rows < 0 || columns < 0 || (columns > 0 && rows > INT64_MAX / columns))
        throw Error(Status::argument, "no matrix has shape " + std::to_string(rows) + " x " +
                                          std::to_string(columns));
    return static_cast<std::size_t>(rows * columns);
}

} // namespace detail

// A result that owns its elements, in row-major order.
template <Real T = double>
class Matrix {
public:
    Matrix() = default;
    Matrix(Index rows, Index columns)
        : rows_(rows), columns_(columns), values_(detail::elements(rows, columns)) {}

    Index rows() const noexcept { return values_.empty() && columns_ > 0 ? 0 : rows_; } // if moved
    Index columns() const noexcept { return columns_; }
    T* data() noexcept { return values_.data(); }
    const T* data() const noexcept { return values_.data(); }
    std::span<T> values() noexcept { return values_; }
    std::span<const T> values() const noexcept { return values_; }
    T& operator()(Index i, Index j) noexcept { return data()[i * columns_ + j]; }
    const T& operator()(Index i, Index j) const noexcept { return data()[i * columns_ + j]; }

private:
    Index rows_ = 0, columns_ = 0;
    std::vector<T> values_;
};

class Input;

// The caller's dense matrix, described in place. Like a span, it must not outlive the elements.
template <bool Writable>
class BasicView {
    template <class T>
    static constexpr bool allows = Writable ? Real<T> : Element<std::remove_const_t<T>>;
    template <class M>
    using ElementOf = std::remove_pointer_t<decltype(std::declval<M&>().data())>;

public:
    // Element (i, j) is data[i * row_stride + j * column_stride]; strides may be negative.
    template <Element T>
    BasicView(const T* data, Index rows, Index columns, Index row_stride, Index column_stride)
        requires(!Writable)
    {
        prinax_view_dense(&view_, data, detail::code_of<T>, rows, columns, row_stride,
                          column_stride);
    }

    template <Real T>
    BasicView(T* data, Index rows, Index columns, Index row_stride, Index column_stride)
        requires Writable
    {
        prinax_view_output(&view_, data, detail::code_of<T>, rows, columns, row_stride,
                           column_stride);
    }

    // A vector, array or span of exactly rows * columns values.
    template <std::ranges::contiguous_range R>
        requires allows<std::remove_reference_t<std::ranges::range_reference_t<R>>>
    BasicView(R&& values, Index rows, Index columns, Order order = Order::row_major)
        : BasicView(std::ranges::data(values), rows, columns,
                    order == Order::row_major ? columns : 1, order == Order::row_major ? 1 : rows) {
        if (std::ranges::size(values) != detail::elements(rows, columns))
            throw Error(Status::argument, std::to_string(std::ranges::size(values)) +
                                              " values do not make a matrix of shape " +
                                              std::to_string(rows) + " x " +
                                              std::to_string(columns));
    }

    template <Strided M>
        requires allows<ElementOf<M>>
    BasicView(M&& matrix) // NOLINT(bugprone-forwarding-reference-overload): no view is Strided
        : BasicView(matrix.data(), matrix.rows(), matrix.cols(), matrix.rowStride(),
                    matrix.colStride()) {}

    template <Real T>
    BasicView(Matrix<T>& matrix) : BasicView(matrix.values(), matrix.rows(), matrix.columns()) {}

    template <Real T>
    BasicView(const Matrix<T>& matrix)
        requires(!Writable)
        : BasicView(matrix.values(), matrix.rows(), matrix.columns()) {}

    Index rows() const noexcept { return view_.rows; }
    Index columns() const noexcept { return view_.columns; }
    const prinax_view* c_view() const noexcept { return &view_; }

private:
    friend class Input;

    BasicView() = default;

    prinax_view view_{};
};

using View = BasicView<false>;
using Output = BasicView<true>;

namespace detail {

inline const prinax_view* to_c(const std::optional<Output>& output) {
    return output ? output->c_view() : nullptr;
}

// A new matrix, which `write` fills.
template <Real T, class Write>
Matrix<T> written(Index rows, Index columns, const Write& write) {
    Matrix<T> result(rows, columns);
    write(Output(result));
    return result;
}

// A vector for a C call that takes `length` values, or NULL for none.
template <class T>
T* one_each(std::span<T> values, Index length, const char* name) {
    if (values.empty()) return nullptr;
    if (std::ssize(values) != length)
        throw Error(Status::argument, std::string(name) + " has " + std::to_string(values.size()) +
                                          " values, but needs " + std::to_string(length));
    return values.data();
}

} // namespace detail

} // namespace prinax::inline v0

#endif // PRINAX_MATRIX_HPP
