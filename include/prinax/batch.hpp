// Many small fits in one call.
#ifndef PRINAX_BATCH_HPP
#define PRINAX_BATCH_HPP

#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>

#include "input.hpp"
#include "options.hpp"

namespace prinax::inline v0 {

// The problems of a batch, described in place. It must not outlive their elements or their indices.
class Batch {
public:
    // `count` matrices like `first`, each `stride` elements after the last.
    Batch(const View& first, Index count, Index stride) : count_(count) {
        prinax_view_stacked(&view_, first.c_view(), count, stride);
    }

    // Exactly `count` row-major matrices, one after another.
    Batch(const Elements auto& values, Index count, Index rows, Index columns) : count_(count) {
        const View all(values, static_cast<Index>(detail::elements(count, rows)), columns);
        const View first(std::ranges::data(values), rows, columns, columns, 1);
        prinax_view_stacked(&view_, first.c_view(), count, count > 1 ? rows * all.columns() : 0);
    }

    // Each run of `length` indices picks one problem's rows of x.
    template <Indices I>
    static Batch indexed(const View& x, const I& indices, Index length) {
        const Index entries = std::ranges::ssize(indices);
        if (length < 1 || entries % length != 0)
            throw Error(Status::argument, std::to_string(entries) +
                                              " indices do not make lists of length " +
                                              std::to_string(length));
        Batch batch(entries / length);
        prinax_view_indexed(&batch.view_, x.c_view(), batch.count_, length,
                            std::ranges::data(indices), length, index_type<I>, 0);
        return batch;
    }

    // Problem i has the rows of x whose indices lie from offsets[i] up to offsets[i + 1].
    template <Indices I, Indices O>
    static Batch ragged(const View& x, const I& indices, const O& offsets) {
        static_assert(index_type<I> == index_type<O>, "indices and offsets differ in width");
        Batch batch(std::ranges::ssize(offsets) - 1);
        prinax_view_ragged(&batch.view_, x.c_view(), batch.count_, std::ranges::ssize(indices),
                           std::ranges::data(indices), std::ranges::data(offsets), index_type<I>,
                           0);
        return batch;
    }

    Index count() const noexcept { return count_; }
    const prinax_view* c_view() const noexcept { return &view_; }

private:
    template <class I>
    static constexpr prinax_type index_type =
        sizeof(std::ranges::range_value_t<I>) == 4 ? PRINAX_INT32 : PRINAX_INT64;

    explicit Batch(Index count) : count_(count) {}

    prinax_view view_{};
    Index count_;
};

// Where the results of b problems go; name those that you want. K is as in prinax_batch_results.
// Where each problem has a matrix, their rows come one after another.
struct BatchOutputs {
    std::optional<Output> variances = std::nullopt;  // b x K
    std::optional<Output> axes = std::nullopt;       // K x p each
    std::optional<Output> means = std::nullopt;      // b x p
    std::optional<Output> scores = std::nullopt;     // n x K each
    std::optional<Output> projection = std::nullopt; // n x p each
    std::span<std::int32_t> counts = {}, ranks = {}; // b each
    std::span<std::int32_t> statuses = {};           // b: 0, or the number of a Status
};

// The bad problems of a batch, whose results are NaN.
struct Failures {
    Index count;
    Index first;
    Error error; // of the first
};

// Fits every problem. Bad ones are returned, and any other failure is thrown.
[[nodiscard]] inline std::optional<Failures> fit_batch(const Batch& x, const BatchOutputs& outputs,
                                                       const Options& options = {}) {
    prinax_batch_results results{detail::to_c(outputs.variances),
                                 detail::to_c(outputs.axes),
                                 detail::to_c(outputs.means),
                                 detail::to_c(outputs.scores),
                                 detail::to_c(outputs.projection),
                                 detail::one_each(outputs.counts, x.count(), "counts"),
                                 detail::one_each(outputs.ranks, x.count(), "ranks"),
                                 detail::one_each(outputs.statuses, x.count(), "statuses"),
                                 0,
                                 -1};
    const prinax_status status =
        prinax_fit_batch(x.c_view(), detail::to_c(options).get(), &results);
    if (results.failures > 0)
        return Failures{results.failures, results.first_failure, detail::last_error(status)};
    detail::check(status);
    return std::nullopt;
}

} // namespace prinax::inline v0

#endif // PRINAX_BATCH_HPP
