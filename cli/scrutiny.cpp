#include "scrutiny.hpp"

#include <map>

#include "base/extremes.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"
#include "scoring.hpp"

namespace cli {
namespace {

constexpr Index leading_components = 3;
constexpr double notable_share = 0.5; // of a component, held by one row

// Among fewer rows, one value is often far from the others, and one row often holds a component.
constexpr Index fewest_for_gaps = 5, fewest_for_shares = 10;

// 99, -99.99, -999.25 and netCDF's 9.97e36.
bool starts_with_nines(double value) {
    return std::abs(value) > 9 && fmt::format("{:e}", std::abs(value)).starts_with("9.9");
}

struct Stray {
    double value;
    std::size_t variable;
    double nearest, farthest;  // of the column's other values
    Index row = -1, count = 0; // the first row with the value, and how many have it
};

// The values far beyond one end of a column's others. Counts and pixels lie so by chance in a few
// of many columns, so a value must also look like a code, or lie as far beyond the whole table.
std::vector<Stray> far_values(const Extremes& extremes, const double* column_weights, int side) {
    const double sign = outward(side);
    double outermost = -HUGE_VAL, second = -HUGE_VAL; // in the whole table, times `sign`
    for (std::size_t j = 0; j < extremes.columns(); ++j)
        for (const auto [value, next] = extremes.end(j, side);
             const double x : {sign * value, sign * next})
            if (column_weights[j] > 0 && x > second && x != outermost)
                std::tie(second, outermost) =
                    std::pair(std::min(x, outermost), std::max(x, outermost));

    std::vector<Stray> strays;
    for (std::size_t j = 0; j < extremes.columns(); ++j) {
        const auto [value, next] = extremes.end(j, side);
        const double farthest = extremes.end(j, 1 - side).value, range = sign * (next - farthest);
        if (column_weights[j] > 0 && value != 0 && range > 0 && sign * (value - next) > range &&
            (sign * value - second > 2 * range || starts_with_nines(value)))
            strays.push_back({value, j, next, farthest});
    }
    return strays;
}

// The first far value that comes more than once, in its own column or as another's far value.
std::optional<Stray> first_repeated(std::vector<Stray> strays, Source& source) {
    if (strays.empty()) return {};
    const std::size_t p = source.columns().variables.size();
    source.visit(true, [&](const Batch& batch) {
        for (Index i = 0; i < batch.rows; ++i)
            for (Stray& stray : strays)
                if (batch.values[i * p + stray.variable] == stray.value && batch.weight(i) > 0 &&
                    ++stray.count == 1)
                    stray.row = batch.first + i;
    });
    std::map<double, Stray> seen;
    for (const Stray& stray : strays) {
        const auto [first, is_new] = seen.try_emplace(stray.value, stray);
        if (stray.count > 1 || !is_new) return first->second;
    }
    return {};
}

// A fit has one fill value, so once the user has chosen it, another earns only a remark.
void ask_about_strays(Source& source, const Extremes& extremes, const Result& result,
                      const Gaps& gaps, Names& remarks) {
    if (gaps.no_fill_value || prinax_model_rows(result.model) < fewest_for_gaps) return;
    for (const int side : {0, 1}) {
        const auto stray = first_repeated(
            far_values(extremes, prinax_model_column_weights(result.model), side), source);
        if (!stray) continue;
        const auto [low, high] = std::minmax(stray->nearest, stray->farthest);
        const std::string finding = fmt::format(
            "row {}, {}: {} comes more than once, and lies far from the column's other values, "
            "{:.7g} to {:.7g}",
            stray->row + 1, result.columns.place(result.columns.variables[stray->variable]),
            stray->value, low, high);
        if (!gaps.fill_value)
            reject("{}. If it marks gaps, say --fill-value {}{}; if it is data, --fill-value none",
                   finding, stray->value, gaps.allowed ? "" : " --missing drop");
        remarks.push_back(finding + ", so it may mark gaps too");
    }
}

// The row with the largest share of one component's sum of squares.
struct Holder {
    double share = 0;
    std::string name;
};

// By preference the label is one that tells rows apart.
std::string row_name(const Columns& columns, const Batch& batch, Index i) {
    std::string row = fmt::format("row {}", batch.first + i + 1);
    const std::vector<std::size_t>& labels = columns.labels;
    if (labels.empty()) return row;
    const auto best = std::ranges::min_element(
        labels, {}, [&](std::size_t j) { return columns.all[j].content == Content::text; });
    return fmt::format("{} ({})", row,
                       shortened(batch.labels[i * labels.size() + (best - labels.begin())], 40));
}

// Whether a row of weight `heaviest` could be a holder anywhere in the box of the columns'
// extremes. Scores are affine in a row, so they are largest at a corner. A long table's box is
// seldom that wide.
bool may_have_holders(const prinax_model* model, Index count, const Extremes& extremes,
                      double heaviest) {
    const auto p = static_cast<Index>(extremes.columns());
    const double* const center = prinax_model_center(model);
    std::vector<double> slopes(count * p), offsets(count);
    const prinax_view matrix = output_view(slopes.data(), count, p);
    if (prinax_model_as_affine(model, &matrix, offsets.data(), count, PRINAX_WHITEN_NO) !=
        PRINAX_OK)
        return true; // the slopes overflow, and bound nothing
    for (Index c = 0; c < count; ++c)
        for (const int side : {0, 1}) {
            double score = 0; // summed about the centre, where nothing cancels
            for (Index j = 0; j < p; ++j)
                if (const double slope = slopes[c * p + j]; slope != 0)
                    score +=
                        slope * (extremes.end(j, slope > 0 ? side : 1 - side).value - center[j]);
            const double cosine = score / prinax_model_singular_values(model)[c];
            if (!(heaviest * cosine * cosine <= notable_share)) return true;
        }
    return false;
}

// `x` holds the values of the batch's rows.
void find_holders(std::span<Holder> holders, const Result& result, const Batch& batch,
                  const prinax_view& x, int threads) {
    const Index count = std::ssize(holders);
    std::vector<double> scores(batch.rows * count);
    const prinax_view out = output_view(scores.data(), batch.rows, count);
    check(prinax_transform(result.model, &x, &out, count, PRINAX_WHITEN_NO, threads));
    const double* const singular_values = prinax_model_singular_values(result.model);
    for (Index i = 0; i < batch.rows; ++i)
        for (Index c = 0; c < count; ++c) {
            const double cosine = scores[i * count + c] / singular_values[c];
            const double share = batch.weight(i) * cosine * cosine;
            if (share > std::max(holders[c].share, notable_share))
                holders[c] = {share, row_name(result.columns, batch, i)};
        }
}

void remark_on_rows(Source& source, const Result& result, Index components, int threads,
                    Names& remarks) {
    std::vector<Holder> holders(components);
    const Index p = std::ssize(result.variables);
    // A wide table's batches have few rows each, but its scores are small enough to take at once.
    if (const auto x = source.in_place();
        x && x->rows <= p && prinax_model_missing(result.model) == PRINAX_MISSING_ERROR) {
        Batch all;
        all.rows = x->rows;
        find_holders(holders, result, all, *x, threads);
    } else {
        source.visit(false, [&](Batch& batch) {
            mark_unfitted_rows(result.model, batch, true);
            find_holders(holders, result, batch,
                         batch.sparse.value_or(input_view(batch.values.data(), batch.rows, p)),
                         threads);
        });
    }
    for (Index c = 0; c < components; ++c)
        if (holders[c].share > 0)
            remarks.push_back(fmt::format("{} alone holds {:.0f}% of {}; check its values",
                                          holders[c].name, 100 * std::min(holders[c].share, 1.0),
                                          component_name(c)));
}

// Scaling would only hide a coordinate among the measurements.
void remark_on_columns(const Result& result, Names& remarks) {
    const std::span shares(prinax_model_column_ratios(result.model), result.variables.size());
    const auto largest = std::ranges::max_element(shares);
    if (*largest <= 0.9 || std::ranges::count_if(shares, [](double x) { return x > 0; }) <= 2 ||
        prinax_model_scaling(result.model) == PRINAX_ADJUSTMENT_FITTED)
        return;
    const Column& column = result.columns.all[result.columns.variables[largest - shares.begin()]];
    const bool is_measured =
        column.content == Content::numbers || column.content == Content::nothing;
    remarks.push_back(fmt::format("{} has {:.1f}% of the variance; {}", shortened(column.name, 40),
                                  100 * *largest,
                                  is_measured ? "--scale makes the columns count alike"
                                              : "if it is no measurement, --label " +
                                                    as_argument(column.name) + " sets it aside"));
}

} // namespace

Names scrutinise(Source& source, const Result& result, const FitSettings& settings) {
    const prinax_model* const model = result.model;
    const int threads = settings.read.threads;
    const Index rows = prinax_model_rows(model), p = std::ssize(result.variables);
    const Index components = std::min(prinax_model_rank(model), leading_components);
    bool seeks_holders = rows >= fewest_for_shares && components > 0;
    Names remarks;
    if (!source.is_sparse()) {
        Extremes extremes(p, threads);
        double heaviest = 1; // no row weighs more
        if (const auto x = source.in_place())
            extremes.add(*x);
        else
            source.visit(true, [&](const Batch& batch) {
                extremes.add(batch);
                for (const double weight : batch.weights) heaviest = std::max(heaviest, weight);
            });
        ask_about_strays(source, extremes, result, settings.read.gaps, remarks);

        // A filled gap may lie outside the extremes.
        const prinax_missing missing = prinax_model_missing(model);
        if (seeks_holders && rows > p &&
            (missing == PRINAX_MISSING_ERROR || missing == PRINAX_MISSING_DROP))
            seeks_holders = may_have_holders(model, components, extremes, heaviest);
    }
    if (seeks_holders) remark_on_rows(source, result, components, threads, remarks);
    remark_on_columns(result, remarks);
    return remarks;
}

} // namespace cli
