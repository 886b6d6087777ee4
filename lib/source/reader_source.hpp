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
    ReaderSource(BlockReader read, Index rows, Index columns, Type type, bool by_rows, int threads)
        : BlockSource(rows, columns, type, threads), read_(read), stored_(type), by_rows_(by_rows) {
    }

    bool resident() const override { return false; }

private:
    Index lines_per_block(Side side) const override;
    View block(Side side, Range lines) override;

    BlockReader read_;
    Type stored_;
    bool by_rows_;
    Buffer<char> buffer_;
};

} // namespace prinax
