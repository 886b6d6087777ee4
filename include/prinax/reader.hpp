// Matrices that the caller's function hands over a block at a time.
#ifndef PRINAX_READER_HPP
#define PRINAX_READER_HPP

#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "matrix.hpp"

namespace prinax::inline v0 {

// The part of its matrix that a reader is asked for. Write every element, or lend a copy.
template <Element T>
class Block {
public:
    explicit Block(prinax_view& request) noexcept : buffer_(request), answer_(&request) {}

    Index rows() const noexcept { return buffer_.rows; }
    Index columns() const noexcept { return buffer_.columns; }
    T* data() const noexcept { return static_cast<T*>(const_cast<void*>(buffer_.data)); }

    // All the elements, in the reader's order.
    std::span<T> values() const { return {data(), detail::elements(rows(), columns())}; }

    T& operator()(Index i, Index j) const noexcept {
        return data()[i * buffer_.row_stride + j * buffer_.column_stride];
    }

    // Has the library read these elements in place. They must last until the next request.
    void lend(const View& elements) const noexcept { *answer_ = *elements.c_view(); }

private:
    prinax_view buffer_;
    prinax_view* answer_;
};

// A dense matrix that is never in memory at once. `read` gets each block with the row and column at
// which it starts. What it throws comes out of the call that is reading.
template <Element T = double>
class Reader {
public:
    using Read = std::function<void(Index row, Index column, Block<T> block)>;

    Reader(Index rows, Index columns, Read read, Order order = Order::row_major)
        : rows_(rows), columns_(columns), read_(std::move(read)), order_(order) {}

    // Says that the data are in memory or cheap to make, so that a fit plans as for an array.
    void set_resident(bool resident = true) noexcept { resident_ = resident; }

private:
    friend class Input;

    void describe(prinax_view* view) const noexcept {
        prinax_view_reader(view, answer, const_cast<Read*>(&read_), detail::code_of<T>, rows_,
                           columns_,
                           order_ == Order::row_major ? PRINAX_ROW_MAJOR : PRINAX_COLUMN_MAJOR);
        prinax_view_set_resident(view, resident_ ? 1 : 0);
    }

    static std::int32_t answer(void* read, Index row, Index column, prinax_view* block) noexcept {
        return detail::shielded([&] {
            (*static_cast<const Read*>(read))(row, column, Block<T>(*block));
            return true;
        });
    }

    Index rows_, columns_;
    Read read_;
    Order order_;
    bool resident_ = false;
};

} // namespace prinax::inline v0

#endif // PRINAX_READER_HPP
