#include "model/model_rows.hpp"

#include <atomic>

#include "kernels/copy.hpp"
#include "model/float64_rows.hpp"
#include "model/gaps_scoring.hpp"

namespace prinax {
namespace {

// Fewer rows would leave a panel's lanes empty, however wide they are.
constexpr Index fewest_chunk_rows = 48;

// The comparison is in the narrowest exact type and in independent lanes, so that it vectorises.
template <class T>
bool run_holds(const T* run, Index count, Index step, double value) {
    using Exact = std::conditional_t<sizeof(T) < 4 && !std::is_integral_v<T>, float,
                                     std::conditional_t<std::is_same_v<T, float>, float, double>>;
    constexpr Index lanes = cache_line / bytes_of<Exact>;
    const auto sought = static_cast<Exact>(value);
    Exact hits[lanes] = {};
    Index i = 0;
    for (; step == 1 && i + lanes <= count; i += lanes)
#pragma omp simd
        for (Index lane = 0; lane < lanes; ++lane)
            hits[lane] += static_cast<Exact>(run[i + lane]) == sought ? 1 : 0;
    for (; i < count; ++i)
        if (static_cast<Exact>(run[i * step]) == sought) return true;
    return std::ranges::any_of(hits, [](Exact found) { return found > 0; });
}

bool holds(const View& x, double value) {
    const bool along_rows =
        x.rows == 1 || (x.columns > 1 && std::abs(x.column_stride) <= std::abs(x.row_stride));
    View runs = along_rows ? x : x.transposed();
    if (runs.row_stride ==
        runs.columns * runs.column_stride) { // the runs adjoin: search them as one
        runs.columns *= runs.rows;
        runs.rows = 1;
    }
    return with_type(x.type, [&]<class T>(T) {
        for (Index i = 0; i < runs.rows; ++i)
            if (run_holds(reinterpret_cast<const T*>(runs.address(i, 0)), runs.columns,
                          runs.column_stride, value))
                return true;
        return false;
    });
}

class Application {
public:
    Application(const Model& model, const View& x, Index components, const RowTask& task)
        : model_(model), x_(x), components_(components), task_(task) {}

    template <class T>
    ModelRows<T> rows(Maps<T> maps, Index first, Index count, int threads) const {
        maps.axes = maps.axes.column_range(0, components_);
        return {{x_.row_range(first, count), maps.to_model}, maps, first, threads};
    }

    // NaN shows in the results, so only a fill value is searched for, once the rows are in the
    // cache.
    bool chunk(const std::optional<Maps<float>>& narrow, Index first, Index count) const {
        const bool finite = narrow ? (*task_.in_float32)(rows(*narrow, first, count, 1))
                                   : task_.in_float64(rows(model_.maps(), first, count, 1));
        return (finite && !holds_fill(x_.row_range(first, count))) || completed(first, count);
    }

private:
    GapTest gap_test() const { return {model_.results().fill_value, x_.type}; }

    bool holds_fill(const View& part) const {
        return std::ranges::any_of(gap_test().fills(), [&](double fill) {
            return !std::isnan(fill) && holds_unmasked(part, fill);
        });
    }

    bool holds_unmasked(const View& part, double fill) const {
        const Buffer<double>& weights = model_.results().column_weights;
        for (const double* start = weights.begin(); start < weights.end();) {
            const double* const stop =
                model_.masked_columns() > 0 ? std::find(start, weights.end(), 0.0) : weights.end();
            if (stop > start &&
                holds(part.column_range(start - weights.begin(), stop - start), fill))
                return true;
            start = std::find_if(stop, weights.end(), [](double weight) { return weight > 0; });
        }
        return false;
    }

    bool completed(Index first, Index count) const {
        const Results& results = model_.results();
        ModelRows<double> some = rows(model_.maps(), first, count, 1);
        if (results.missing != Missing::error && count > 1) Progress::poll();
        const Shrinkage shrinkage = Shrinkage::of(model_);
        GapScorer scorer(model_.maps().axes, shrinkage, some.maps.to_model, gap_test());
        Matrix z(x_.columns, rows_per_chunk(count, x_.columns, 1));
        return all_chunks(count, z.columns(), 1, [&](Index start, Index length) {
            const MutableView buffer = z.view().column_range(0, length);
            const Float64Rows raw(x_.row_range(first + start, length));
            for (Index i = 0; i < length; ++i) {
                if (scorer.read(raw[i], z.column(i)).empty()) continue;
                if (results.missing == Missing::error) return false;
                scorer.complete(z.column(i));
            }
            some.z = {buffer.transposed()};
            some.first = first + start;
            return task_.in_float64(some);
        });
    }

    const Model& model_;
    const View& x_;
    Index components_;
    const RowTask& task_;
};

} // namespace

bool heeds_gaps(const Model& model) {
    return model.results().missing != Missing::error || !std::isnan(model.results().fill_value);
}

BlockSource* source_to_search(const Model& model, Data& x) {
    if (!heeds_gaps(model)) return nullptr;
    BlockSource* const blocks = x.blocks();
    if (!blocks && !std::isnan(model.results().fill_value))
        fail(Fault::argument, "x is sparse, but a model with a fill value needs dense rows");
    return blocks;
}

bool apply_to_rows(const Model& model, const View& x, Index components, bool narrow, int threads,
                   const RowTask& task) {
    const Application application(model, x, components, task);
    const std::optional<Maps<float>> floats =
        narrow && task.in_float32 ? model.float_maps() : std::nullopt;
    if (!heeds_gaps(model))
        return (floats && (*task.in_float32)(application.rows(*floats, 0, x.rows, threads))) ||
               task.in_float64(application.rows(model.maps(), 0, x.rows, threads));
    const Index chunk = round_up(
        std::max<Index>(1, rows_per_chunk(x.rows, x.columns + components, 1)), fewest_chunk_rows);
    return all_chunks(x.rows, chunk, threads, [&](Index first, Index count) {
        return application.chunk(floats, first, count);
    });
}

// Clean data pay for no check: a bad element shows in the results, and only then is it looked for.
void require_usable(const Model& model, Data& x, bool fills_gaps) {
    const Results& results = model.results();
    const Weighted masked(x, model.mask());
    BlockSource* const blocks = masked->blocks();
    if (!blocks) return masked->require_finite("x");
    const GapTest is_gap(results.fill_value, x.type());
    const auto found = blocks->find_first([&](double value) {
        return is_gap(value) ? results.missing == Missing::error && !fills_gaps : std::isinf(value);
    });
    if (!found) return;
    if (is_gap(found->value)) require_no_gap(*blocks, is_gap);
    x.fail_not_finite("x", found->value, found->row, found->column);
}

void write_by_blocks(const Model& model, Data& x, const char* output_name, const View& output,
                     FunctionRef<bool(const View& block, Range rows)> write, bool fills_gaps) {
    // Once dense, a NaN in sparse rows would pass for a gap.
    if (!source_to_search(model, x) && !x.blocks()) require_usable(model, x);
    x.for_each_block(Side::columns, [&](const View& block, Range rows) {
        if (write(block, rows)) return;
        require_usable(model, x, fills_gaps);
        fail_output_overflow(output_name, output);
    });
}

Index rows_per_chunk(Index rows, Index columns, int threads) {
    constexpr Index elements_per_thread = 1 << 17;
    return std::min(rows, std::max<Index>(1, threads * elements_per_thread / columns));
}

bool all_chunks(Index rows, Index chunk, int threads, FunctionRef<bool(Index, Index)> body) {
    std::atomic<bool> all = true;
    parallel_for(rows > 0 ? ceil_div(rows, chunk) : 0, threads, [&](Index task, int) {
        if (all && !body(task * chunk, std::min(chunk, rows - task * chunk))) all = false;
    });
    return all;
}

void blank_row_or_fail(const RowWeights& fitted, Index row, const MutableView& scores) {
    if (fitted.roots[row] > 0) fail_output_overflow("scores", scores);
    const double nothing = std::numeric_limits<double>::quiet_NaN();
    copy({view_of(&nothing, 1, scores.columns, 0, 0)}, {scores});
}

void fail_output_overflow(const char* name, const View& output) {
    fail(Fault::data, Reason::overflow, "a value of ", name, " overflows ",
         output.type == Type::float32 ? "float32" : "float64");
}

} // namespace prinax
