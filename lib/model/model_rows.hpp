// Brings new rows to a model: chooses the arithmetic, fills gaps if the model has a rule for them,
// and names what is wrong if that fails.
#pragma once

#include "base/function_ref.hpp"
#include "model/model.hpp"
#include "source/block_source.hpp"

namespace prinax {

// Some of the caller's rows, as the model analyses them.
template <class T>
struct ModelRows {
    Operand<T> z;
    Maps<T> maps; // with only the axes in use
    Index first;
    int threads;

    // Their part of an output.
    MutableView part_of(const MutableView& out) const { return out.row_range(first, z.rows()); }
};

// What to do with such rows, in each arithmetic. It returns whether its results are finite, which
// they must not be if a row holds NaN or Inf. It may be given a row twice, and by any thread.
struct RowTask {
    template <class Generic>
    RowTask(const Generic& task) : in_float64(task) {
        if constexpr (std::is_invocable_v<Generic, ModelRows<float>>) in_float32.emplace(task);
    }

    std::optional<FunctionRef<bool(const ModelRows<float>&)>> in_float32;
    FunctionRef<bool(const ModelRows<double>&)> in_float64;
};

// Whether float32 arithmetic is as good as both the input and the output.
inline bool is_narrow(const View& input, const View& output) {
    return is_short_float(input.type) && (output.columns == 0 || output.type == Type::float32);
}

// Whether rows must be searched for gaps, rather than left to give results that are NaN.
bool heeds_gaps(const Model& model);

// x, if its rows must be searched for gaps, and else null. Sparse data have no gaps, so a model
// with a fill value refuses them.
BlockSource* source_to_search(const Model& model, Data& x);

// Runs the task on all of x, in float32 first if `narrow`. Returns false if it failed, or if x has
// a gap that is not allowed. A row without gaps allocates nothing.
bool apply_to_rows(const Model& model, const View& x, Index components, bool narrow, int threads,
                   const RowTask& task);

// Throws Fault::data for the first element of x that the model cannot take, if there is one.
// With `fills_gaps`, a gap is taken whatever the model's rule.
void require_usable(const Model& model, Data& x, bool fills_gaps = false);

// Calls write(block, rows) for consecutive blocks of x's rows, in one pass; sparse rows are made
// dense. If a call returns false, this throws Fault::data: for the first element of x that the
// model cannot take, or else for overflow in the output.
void write_by_blocks(const Model& model, Data& x, const char* output_name, const View& output,
                     FunctionRef<bool(const View& block, Range rows)> write,
                     bool fills_gaps = false);

// How many rows of `columns` values to hold at a time, in a buffer that stays in the cache.
Index rows_per_chunk(Index rows, Index columns, int threads);

// Calls body(first, count) on runs of `chunk` rows, in parallel. Returns whether all the calls
// returned true.
bool all_chunks(Index rows, Index chunk, int threads, FunctionRef<bool(Index, Index)> body);

// For a row of a fit whose scores are not finite: writes NaN if its weight was 0, and else throws.
void blank_row_or_fail(const RowWeights& fitted, Index row, const MutableView& scores);

[[noreturn]] void fail_output_overflow(const char* name, const View& output);

} // namespace prinax
