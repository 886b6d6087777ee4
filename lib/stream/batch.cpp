#include "stream/batch.hpp"

#include "source/block_source.hpp"

namespace prinax {

Buffer<Index> masked_columns(std::span<const double> column_weights) {
    Buffer<Index> masked(std::ranges::count(column_weights, 0.0));
    for (Index j = 0, next = 0; next < masked.size(); ++j)
        if (column_weights.data()[j] == 0) masked[next++] = j;
    return masked;
}

void require_light(double weight) {
    if (weight > most_total_weight)
        fail(Fault::argument, "the stream's weights would sum to more than ", most_total_weight,
             ": divide them by a constant");
}

void require_countable(Index rows, Index more) {
    if (more > std::numeric_limits<Index>::max() - rows)
        fail(Fault::argument, "the stream would have more than 2^63 rows");
}

void fail_out_of_range(Data& batch) {
    batch.require_finite("the batch");
    if (BlockSource* const blocks = batch.blocks())
        if (const auto found = blocks->find_first(
                [](double value) { return std::abs(value) > largest_pending_value; }))
            fail(Fault::data, Reason::overflow, Argument("x", "the batch"), " holds ", found->value,
                 " at row ", at_row(found->row), ", column ",
                 batch.census().place.column(found->column), ", a magnitude above ",
                 largest_pending_value, ": divide the data by a constant");
    fail(Fault::data, Reason::overflow, Argument("x", "the batch"), " holds a magnitude above ",
         largest_pending_value, ": divide the data by a constant");
}

} // namespace prinax
