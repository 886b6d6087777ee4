#include "fit/selection.hpp"

#include <numeric>

#include "source/gaps.hpp"

namespace prinax {
namespace {

// A divisor below this share of the total weight is what rounding left of 0: the weights may have
// been normalised in float32.
constexpr double weight_rounding = 1e-6;

} // namespace

Selection::Selection(Data& data, const Options& options) : given_(options) {
    if (options.missing == Missing::error && std::isnan(options.fill_value)) return;
    if (!data.blocks())
        fail(Fault::argument, "a rule for missing values, or a fill value, needs dense data that "
                              "can be read again, not a sparse matrix or a stream");
    treat_gaps(*Weighted(data, weighting())->blocks());
}

void Selection::treat_gaps(BlockSource& source) {
    const GapTest is_gap(given_.fill_value, source.type());
    const Gaps gaps = find_gaps(source, is_gap);
    const bool valueless = std::ranges::count(gaps.valueless, 1) > 0;
    gaps_ = static_cast<Index>(std::reduce(gaps.in_row.begin(), gaps.in_row.end()));
    if (given_.missing == Missing::error) {
        if (valueless || gaps_ > 0) require_no_gap(source, is_gap);
        return;
    }

    Options& options = changed_.emplace(given_);
    if (valueless) {
        column_weights_ = options.column_weights.empty() ? Buffer<double>(source.columns(), 1.0)
                                                         : Buffer<double>(options.column_weights);
        for (Index j = 0; j < source.columns(); ++j)
            if (gaps.valueless[j]) column_weights_[j] = 0;
        options.column_weights = column_weights_.span();
    }
    if (options.missing == Missing::drop && gaps_ > 0) {
        Buffer<double> roots = options.row_weights ? options.row_weights->roots.copy()
                                                   : Buffer<double>(source.rows(), 1.0);
        for (Index i = 0; i < roots.size(); ++i)
            if (gaps.in_row[i] > 0) {
                roots[i] = 0;
                ++dropped_rows_;
            }
        row_weights_ = RowWeights::with_roots(std::move(roots));
        options.row_weights = &row_weights_;
        gaps_ = 0;
    }
}

void require_enough(const Census& census, const Options& options) {
    const Index n = census.rows;
    const auto rows = static_cast<double>(n);
    if (census.place.whole_rows == 0)
        fail(Fault::argument, Reason::shape, Argument("x"), " has no rows");
    if (census.place.whole_columns == 0)
        fail(Fault::argument, Reason::shape, Argument("x"), " has no columns");
    if (census.dropped_rows > 0 && rows <= options.ddof &&
        (n == 0 || census.divisor(options.ddof) <= 0))
        fail(Fault::data, Reason::too_many_gaps, Argument("x"),
             " has too few rows without a gap: ", n, ", after dropping ", census.dropped_rows, "; ",
             Advice{"set missing to impute, or mask the columns that have the gaps"});
    if (n == 0)
        fail(Fault::argument, Reason::shape, Argument("x"),
             " has no rows of any weight: every weight is zero");
    if (census.columns == 0)
        fail(Fault::argument, Reason::shape, Argument("x"),
             " has no columns to fit: each is masked, or has no values");
    if (census.weight == rows) {
        if (rows <= options.ddof)
            fail(Fault::argument, Reason::too_few_rows, "the matrix has too few rows: ", n,
                 n == 1 ? " row" : " rows", " with ", Argument("ddof"), " = ", options.ddof,
                 " leaves no degree of freedom");
        return;
    }
    if (census.weight < least_total_weight || census.weight > most_total_weight)
        fail(Fault::argument, "the row weights sum to ", census.weight, ", outside ",
             least_total_weight, " to ", most_total_weight, ": multiply them by a constant");
    if (census.divisor(options.ddof) <= weight_rounding * census.weight)
        fail(Fault::argument, Reason::too_few_rows, "the row weights amount to ",
             census.independent_rows(), " independent rows, so ", Argument("ddof"), " = ",
             options.ddof, " leaves no degree of freedom: ",
             Advice{"set ddof to 0, or spread the weight over more rows"});
}

void require_components(const Census& census, const Options& options) {
    const bool all =
        census.rows == census.place.whole_rows && census.columns == census.place.whole_columns;
    if (options.components > census.most_components())
        fail(Fault::argument, Reason::too_many_components, Argument("components"), " is ",
             options.components, ", but the matrix, being ", census.rows, " x ", census.columns,
             all ? "" : " without what is left out", ", has at most ", census.most_components());
}

} // namespace prinax
