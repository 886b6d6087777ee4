// The matrices of the calls that also take sparse data and readers.
#ifndef PRINAX_INPUT_HPP
#define PRINAX_INPUT_HPP

#include <concepts>
#include <cstddef>
#include <ranges>
#include <span>
#include <string>

#include "matrix.hpp"
#include "reader.hpp"

namespace prinax::inline v0 {

// A vector, array or span of a sparse matrix's indices or offsets.
template <class R>
concept Indices =
    std::ranges::contiguous_range<R> && std::signed_integral<std::ranges::range_value_t<R>> &&
    (sizeof(std::ranges::range_value_t<R>) == 4 || sizeof(std::ranges::range_value_t<R>) == 8);

// A sparse matrix that describes itself as Eigen's do.
template <class M>
concept Compressed = requires(const M& matrix) {
    matrix.valuePtr(), matrix.innerIndexPtr(), matrix.outerIndexPtr(), matrix.isCompressed();
};

// A matrix for the calls that also take sparse data: whatever makes a View, a Reader, or compressed
// rows or columns. It must not outlive them.
class Input : View {
public:
    using View::View;
    Input(const View& dense) : View(dense) {}

    template <Element T>
    Input(const Reader<T>& reader) {
        reader.describe(&view_);
    }

    template <Compressed M>
    Input(const M& matrix) {
        if (!matrix.isCompressed())
            throw Error(Status::argument, "the sparse matrix needs makeCompressed()");
        const auto entries = static_cast<std::size_t>(matrix.nonZeros());
        const auto lines = static_cast<std::size_t>(matrix.outerSize());
        *this = Input(M::IsRowMajor, std::span(matrix.valuePtr(), entries),
                      std::span(matrix.innerIndexPtr(), entries),
                      std::span(matrix.outerIndexPtr(), lines + 1), matrix.rows(), matrix.cols());
    }

    // Row i holds the entries from offsets[i] up to offsets[i + 1], and entry e is values[e] in
    // column indices[e]. Both count from 0.
    static Input csr(const Elements auto& values, const Indices auto& indices,
                     const Indices auto& offsets, Index rows, Index columns) {
        return {true, values, indices, offsets, rows, columns};
    }

    // The same in compressed columns: the indices are rows.
    static Input csc(const Elements auto& values, const Indices auto& indices,
                     const Indices auto& offsets, Index rows, Index columns) {
        return {false, values, indices, offsets, rows, columns};
    }

    using View::c_view;
    using View::columns;
    using View::rows;

private:
    template <Elements V, Indices I, Indices O>
    Input(bool by_rows, const V& values, const I& indices, const O& offsets, Index rows,
          Index columns) {
        using std::to_string, std::ranges::data, std::ranges::ssize, std::ranges::range_value_t;
        constexpr std::size_t width = sizeof(range_value_t<I>);
        static_assert(sizeof(range_value_t<O>) == width, "indices and offsets differ in width");
        const Index lines = by_rows ? rows : columns;
        if (ssize(indices) != ssize(values))
            throw Error(Status::argument, "there are " + to_string(ssize(indices)) +
                                              " indices for " + to_string(ssize(values)) +
                                              " values");
        if (ssize(offsets) - 1 != lines)
            throw Error(Status::argument, "there are " + to_string(ssize(offsets)) +
                                              " offsets for " + to_string(lines) +
                                              (by_rows ? " rows" : " columns") +
                                              ", which need one each and one more");
        const auto fill = by_rows ? prinax_view_csr : prinax_view_csc;
        fill(&view_, data(values), detail::code_of<range_value_t<V>>, rows, columns, ssize(values),
             data(indices), data(offsets), width == 4 ? PRINAX_INT32 : PRINAX_INT64, 0);
    }
};

} // namespace prinax::inline v0

#endif // PRINAX_INPUT_HPP
