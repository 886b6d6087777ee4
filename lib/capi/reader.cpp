#include "capi/reader.hpp"

#include <cstring>

#include "base/callback.hpp"
#include "capi/status.hpp"
#include "capi/views.hpp"

namespace prinax::capi {
namespace {

// What a reader's view keeps in its reserved words.
struct Stored {
    prinax_reader read;
    void* context;
    Index order;
    Index resident;
};
static_assert(sizeof(Stored) <= sizeof(prinax_view::reserved));

} // namespace

Reader checked_reader(const prinax_view& view, Argument name) {
    check_type_and_size(view, name);
    Stored stored{};
    std::memcpy(&stored, view.reserved, sizeof stored);
    if (!stored.read) fail(Fault::argument, Reason::null_pointer, name, " has a null reader");
    if (stored.order != PRINAX_ROW_MAJOR && stored.order != PRINAX_COLUMN_MAJOR)
        fail(Fault::argument, Reason::out_of_range, name, " has the unknown order ", stored.order);
    return {stored.read, stored.context, stored.order == PRINAX_ROW_MAJOR, stored.resident != 0};
}

View Reader::operator()(Index row, Index column, const MutableView& buffer) const {
    prinax_view block;
    prinax_view_output(&block, buffer.data, static_cast<prinax_type>(buffer.type), buffer.rows,
                       buffer.columns, buffer.row_stride, buffer.column_stride);
    if (const std::int32_t status = call_back(read, context, row, column, &block))
        fail(Fault::io, "the reader failed with ", status, " on the block of ", buffer.rows, " x ",
             buffer.columns, " at row ", at_row(row), ", column ", at_column(column));
    const View given = input_view(&block, {"block", "the reader's block"});
    if (given.rows != buffer.rows || given.columns != buffer.columns)
        fail(Fault::argument, Reason::shape, Argument("block", "the reader's block"), " has shape ",
             given.rows, " x ", given.columns, ", but must be ", buffer.rows, " x ",
             buffer.columns);
    if (given.type != buffer.type)
        fail(Fault::argument, "the reader's block has the element type ", block.type,
             ", but its view says ", static_cast<int>(buffer.type));
    return given;
}

} // namespace prinax::capi

void prinax_view_reader(prinax_view* view, prinax_reader read, void* context, prinax_type type,
                        int64_t rows, int64_t columns, prinax_order order) {
    if (!view) return;
    *view = {prinax::capi::reader, type, rows, columns, nullptr, 0, 0, {}};
    const prinax::capi::Stored stored{read, context, order, 0};
    std::memcpy(view->reserved, &stored, sizeof stored);
}

void prinax_view_set_resident(prinax_view* view, int32_t resident) {
    if (!view || view->kind != prinax::capi::reader) return;
    prinax::capi::Stored stored{};
    std::memcpy(&stored, view->reserved, sizeof stored);
    stored.resident = resident;
    std::memcpy(view->reserved, &stored, sizeof stored);
}
