// Dense data that someone hands over on request.
#pragma once

#include "source/block_source.hpp"

namespace prinax {

// Gives the block at (row, column) that has the buffer's shape and type: the buffer, filled, or a
// view of its own that lasts until the next request.
using BlockReader = FunctionRef<View(Index row, Index column, const MutableView& buffer)>;

class ReaderSource final : public BlockSource {
public:
    // Buffers are row-major if `by_rows`, and else column-major. The source only borrows the
    // reader.
    ReaderSource(BlockReader read, Index rows, Index columns, Type type, bool by_rows,
                 bool resident, int threads, const Weighting& weighting = {})
        : BlockSource(rows, columns, type, threads, weighting), read_(read), by_rows_(by_rows),
          resident_(resident) {}

    // Takes the other's buffer, since only one of them reads at a time.
    ReaderSource(ReaderSource& other, const Weighting& weighting)
        : BlockSource(other, weighting), read_(other.read_), by_rows_(other.by_rows_),
          resident_(other.resident_), buffer_(std::move(other.buffer_)) {}

    bool resident() const override { return resident_; }

private:
    Index lines_per_block(Side side) const override;
    View block(Side side, Range lines) override;
    View layout() const override {
        return {
            nullptr, type(), rows(), columns(), by_rows_ ? columns() : 1, by_rows_ ? 1 : rows()};
    }
    Data& copy_to(Room& room, const Weighting& weighting) override {
        return room.make(*this, weighting);
    }

    BlockReader read_;
    bool by_rows_;
    bool resident_;
    Buffer<char> buffer_;
};

} // namespace prinax
