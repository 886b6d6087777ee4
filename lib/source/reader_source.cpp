#include "source/reader_source.hpp"

#include <cstring>

namespace prinax {
namespace {

// For each thread. A block of this size is still in the shared cache when the kernels read it.
constexpr Index bytes_per_block = Index{2} << 20;

// The kernels want a few of their own blocks in each of ours, as far as a thread's memory allows.
constexpr Index line_grain = 192;
constexpr Index most_bytes = Index{8} << 20;

} // namespace

Index ReaderSource::lines_per_block(Side side) const {
    const Index line_bytes = std::max<Index>(1, order(side) * bytes_in(type()));
    const Index wanted =
        std::max<Index>(1, threads() * bytes_per_block / line_bytes / line_grain) * line_grain;
    return std::clamp<Index>(threads() * most_bytes / line_bytes, 1, wanted);
}

View ReaderSource::block(Side side, Range lines) {
    const bool whole_rows = side == Side::columns;
    const Index height = whole_rows ? lines.count : rows(),
                width = whole_rows ? columns() : lines.count;
    const Index element = bytes_in(type());
    if (buffer_.size() < height * width * element) {
        buffer_ = {};
        buffer_ = Buffer<char>(height * width * element, Lifetime::scratch);
    }
    const MutableView own{buffer_.data(),       type(), height, width, by_rows_ ? width : 1,
                          by_rows_ ? 1 : height};
    const View given = read_(whole_rows ? lines.first : 0, whole_rows ? 0 : lines.first, own);

    // A pass chooses its kernel by its first block, so all must run the same way.
    const View runs = by_rows_ ? given : given.transposed();
    if (runs.columns == 1 || runs.column_stride == 1) return given;
    for (Index i = 0; i < runs.rows; ++i)
        for (Index j = 0; j < runs.columns; ++j)
            std::memcpy(buffer_.data() + (i * runs.columns + j) * element, runs.address(i, j),
                        static_cast<std::size_t>(element));
    return own;
}

} // namespace prinax
