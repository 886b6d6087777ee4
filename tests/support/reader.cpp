#include "support/reader.hpp"

#include <cstring>

namespace tests {
namespace {

// Bit for bit.
void copy_block(const Array& from, Size row, Size column, const prinax_view& to) {
    const Size bytes = bytes_in(from.type());
    char* const data = static_cast<char*>(const_cast<void*>(to.data));
    for (Size i = 0; i < to.rows; ++i)
        for (Size j = 0; j < to.columns; ++j) {
            const Size source = (row + i) * from.row_stride() + (column + j) * from.column_stride();
            std::memcpy(data + (i * to.row_stride + j * to.column_stride) * bytes,
                        from.data() + source * bytes, bytes);
        }
}

} // namespace

Reader::Reader(Array x, Size manner)
    : x_(std::move(x)), order_(manner % 2 == 0 ? PRINAX_ROW_MAJOR : PRINAX_COLUMN_MAJOR),
      points_(manner % manners >= 2) {}

View Reader::view() {
    const prinax_reader read = [](void* self, int64_t row, int64_t column, prinax_view* block) {
        return static_cast<Reader*>(self)->read(row, column, *block);
    };
    View view{};
    prinax_view_reader(&view, read, this, static_cast<prinax_type>(x_.type()), x_.rows(),
                       x_.columns(), order_);
    return view;
}

int32_t Reader::read(Size row, Size column, prinax_view& block) {
    requests.push_back({row, column, block.rows, block.columns});
    const bool inside = row >= 0 && column >= 0 && block.rows > 0 && block.columns > 0 &&
                        row + block.rows <= x_.rows() && column + block.columns <= x_.columns();
    const bool whole = block.rows == x_.rows() || block.columns == x_.columns();
    const bool in_order = order_ == PRINAX_ROW_MAJOR
                              ? block.row_stride == block.columns && block.column_stride == 1
                              : block.row_stride == 1 && block.column_stride == block.rows;
    if (!inside || !whole || !in_order || block.type != static_cast<prinax_type>(x_.type())) {
        ADD_FAILURE() << "the request for " << block.rows << " x " << block.columns << " at " << row
                      << ", " << column << " is not as promised";
        return 1;
    }
    if (points_) {
        copy_ = Array(block.rows, block.columns, x_.type(), layout_number(std::ssize(requests)));
        block = input(copy_);
    }
    copy_block(x_, row, column, block);
    return meddle ? meddle(block) : 0;
}

} // namespace tests
