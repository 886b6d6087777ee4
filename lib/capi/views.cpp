#include "capi/views.hpp"

#include <cstdint>
#include <cstdlib>
#include <numeric>

#include "capi/status.hpp"

namespace prinax::capi {
namespace {

// The bytes that a view's elements cover, seen modulo a period (0 for none).
struct Footprint {
    Index start;
    Index length;

    Footprint(const View& view, Index period)
        : start(reinterpret_cast<std::intptr_t>(view.data)), length(bytes_in(view.type)) {
        for (const View& side : {view, view.transposed()}) {
            const Index stride = side.row_stride * bytes_in(side.type),
                        reach = (side.rows - 1) * stride;
            if (period > 0 && stride % period == 0) continue;
            start += std::min<Index>(reach, 0);
            length += std::abs(reach);
        }
    }
};

// Whether two views may share a byte. Sections of one array, such as its odd and its even columns,
// have ranges of addresses that meet, yet share nothing. They are proved apart if, modulo some
// period, their bytes fall in ranges that do not meet. The periods tried come from their strides.
bool overlap(const View& a, const View& b) {
    const Footprint whole_a(a, 0), whole_b(b, 0);
    if (whole_a.start + whole_a.length <= whole_b.start ||
        whole_b.start + whole_b.length <= whole_a.start)
        return false;
    const auto longer = [](const View& v) {
        return std::max(std::abs(v.row_stride), std::abs(v.column_stride)) * bytes_in(v.type);
    };
    const auto common = [](const View& v) {
        return std::gcd(v.row_stride, v.column_stride) * bytes_in(v.type);
    };
    for (const Index period :
         {std::gcd(longer(a), longer(b)), longer(a), longer(b), std::gcd(common(a), common(b))}) {
        if (period == 0) continue;
        const Footprint in_a(a, period), in_b(b, period);
        const Index gap = ((in_b.start - in_a.start) % period + period) % period;
        if (gap >= in_a.length && gap + in_b.length <= period) return false;
    }
    return true;
}

// Whether i * row_stride + j * column_stride takes some value twice.
bool repeats_elements(const View& view) {
    if ((view.rows > 1 && view.row_stride == 0) || (view.columns > 1 && view.column_stride == 0))
        return true;
    if (view.rows == 1 || view.columns == 1) return false;
    const Index divisor = std::gcd(view.row_stride, view.column_stride);
    return std::abs(view.column_stride) / divisor < view.rows &&
           std::abs(view.row_stride) / divisor < view.columns;
}

bool is_empty(const View& view) { return view.rows == 0 || view.columns == 0; }

void fill(prinax_view* view, Kind kind, const void* data, prinax_type type, Index rows,
          Index columns, Index row_stride, Index column_stride) {
    if (view) *view = {kind, type, rows, columns, data, row_stride, column_stride, {}};
}

} // namespace

bool product_within_limit(Index a, Index b) {
    Index product = 0;
    return !__builtin_mul_overflow(a, b, &product) && product <= most_elements &&
           product >= -most_elements;
}

Index check_index_format(prinax_type type, std::int32_t base, Argument name) {
    if (type != PRINAX_INT32 && type != PRINAX_INT64)
        fail(Fault::argument, Reason::out_of_range, name, " has index type ", type,
             ", but it must be PRINAX_INT32 or PRINAX_INT64");
    if (base != 0 && base != 1)
        fail(Fault::argument, Reason::out_of_range, name, " has index base ", base,
             ", but it must be 0 or 1");
    return type == PRINAX_INT32 ? 4 : 8;
}

void check_type_and_size(const prinax_view& v, Argument name) {
    if (!is_type(v.type))
        fail(Fault::argument, Reason::out_of_range, name, " has the unknown element type ", v.type);
    if (v.rows < 0 || v.columns < 0)
        fail(Fault::argument, Reason::shape, name, " has a negative size: ", v.rows, " x ",
             v.columns);
    if (v.rows > most_elements || v.columns > most_elements ||
        !(is_sparse(v) || product_within_limit(v.rows, v.columns)))
        fail(Fault::argument, Reason::shape, name, " is too large: ", v.rows, " x ", v.columns,
             " is more than 2^48 elements");
}

void check_array(const void* array, Index alignment, Argument name, const char* part) {
    if (!array) fail(Fault::argument, Reason::null_pointer, name, " has a null ", part, " pointer");
    if ((reinterpret_cast<std::intptr_t>(array) & (alignment - 1)) != 0)
        fail(Fault::argument, name, " has ", part, " that are not aligned to ", alignment,
             " bytes");
}

void check_apart(const View& output, Argument name, const View& input) {
    if (!is_empty(output) && !is_empty(input) && overlap(output, input))
        fail(Fault::argument, name, " overlaps the input");
}

View input_view(const prinax_view* view, Argument name) {
    const prinax_view& v = required(view, name);
    if (is_sparse(v)) fail(Fault::argument, name, " is sparse, but must be dense in this call");
    if (v.kind == reader)
        fail(Fault::argument, name, " is a reader, but must be a dense array in this call");
    if (v.kind == joined)
        fail(Fault::argument, name, " is joined, but must be one dense array in this call");
    if (is_batch(v)) fail(Fault::argument, name, " is a batch, but must be one matrix here");
    if (v.kind != dense_input && v.kind != dense_output)
        fail(Fault::argument, name, " was not filled by a prinax_view constructor");
    check_type_and_size(v, name);

    // A stride that is never used may hold anything.
    View result{
        static_cast<const char*>(v.data), static_cast<Type>(v.type), v.rows, v.columns, 0, 0};
    if (is_empty(result)) return result;
    if (v.rows > 1) result.row_stride = v.row_stride;
    if (v.columns > 1) result.column_stride = v.column_stride;
    if (!product_within_limit(v.rows - 1, result.row_stride) ||
        !product_within_limit(v.columns - 1, result.column_stride))
        fail(Fault::argument, name, " has strides too large for its size: (", v.row_stride, ", ",
             v.column_stride, ") for ", v.rows, " x ", v.columns);
    check_array(v.data, bytes_in(result.type), name, "data");
    return result;
}

MutableView output_view(const prinax_view* view, Argument name, Index rows, Index columns,
                        const View& input) {
    const View v = input_view(view, name);
    if (view->kind != dense_output)
        fail(Fault::argument, name, " is not writable: fill it with prinax_view_output");
    if (v.rows != rows || v.columns != columns)
        fail(Fault::argument, Reason::shape, name, " has shape ", v.rows, " x ", v.columns,
             ", but must be ", rows, " x ", columns);
    if (v.type != Type::float64 && v.type != Type::float32)
        fail(Fault::argument, name, " must be float64 or float32");
    if (!is_empty(v) && repeats_elements(v))
        fail(Fault::argument, name, " has strides (", view->row_stride, ", ", view->column_stride,
             ") that make its elements overlap");
    check_apart(v, name, input);
    return {const_cast<char*>(v.data), v.type, v.rows, v.columns, v.row_stride, v.column_stride};
}

} // namespace prinax::capi

using namespace prinax::capi;

void prinax_view_dense(prinax_view* view, const void* data, prinax_type type, int64_t rows,
                       int64_t columns, int64_t row_stride, int64_t column_stride) {
    fill(view, dense_input, data, type, rows, columns, row_stride, column_stride);
}

void prinax_view_output(prinax_view* view, void* data, prinax_type type, int64_t rows,
                        int64_t columns, int64_t row_stride, int64_t column_stride) {
    fill(view, dense_output, data, type, rows, columns, row_stride, column_stride);
}
