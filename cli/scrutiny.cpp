#include "scrutiny.hpp"

#include <map>

#include "base/extremes.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"
#include "scoring.hpp"

namespace cli {
namespace {

constexpr Index leading_components = 3;

// Among fewer rows, one value is often far from the others, and one row often holds a component.
constexpr Index fewest_for_gaps = 5, fewest_for_shares = 10;

// 99, -99.99, -999.25 and netCDF's 9.97e36.
bool starts_with_nines(double value) {
    return std::abs(value) > 9 && fmt::format("{:e}", std::abs(value)).starts_with("9.9");
}

struct Stray {
    double value;
    std::size_t variable;
    Index row;
    double nearest, farthest; // of the column's other values
};

// A value that comes more than once, far beyond one end of a column's other values. Counts and
// pixels do that by chance in a few of many columns, so the value must also look like a code, or
// lie as far beyond the whole table.
std::optional<Stray> find_stray(const Extremes& extremes, const double* column_weights, int side) {
    const auto& ends = extremes.ends();
    const double outward = side == 0 ? -1 : 1;
    double outermost = -HUGE_VAL, second = -HUGE_VAL; // in the whole table, times `outward`
    for (std::size_t j = 0; j < ends.size(); ++j)
        for (const double x : {outward * ends[j][side].value, outward * ends[j][side].next})
            if (column_weights[j] > 0 && x > second && x != outermost)
                std::tie(second, outermost) =
                    std::pair(std::min(x, outermost), std::max(x, outermost));

    std::map<double, Stray> seen_once;
    for (std::size_t j = 0; j < ends.size(); ++j) {
        const Extremes::End& end = ends[j][side];
        const double farthest = ends[j][1 - side].value, range = std::abs(end.next - farthest);
        if (column_weights[j] == 0 || end.value == 0 || !(range > 0) ||
            std::abs(end.value - end.next) <= range)
            continue;
        if (!(outward * end.value - second > 2 * range) && !starts_with_nines(end.value)) continue;
        const auto [first, is_new] =
            seen_once.try_emplace(end.value, Stray{end.value, j, end.rows[0], end.next, farthest});
        if (end.repeats() || !is_new) return first->second;
    }
    return {};
}

// A fit has one fill value, so once the user has chosen it, another earns only a remark.
void ask_about_strays(const Extremes& extremes, const Result& result, const Gaps& gaps,
                      Names& remarks) {
    if (gaps.no_fill_value || prinax_model_rows(result.model) < fewest_for_gaps) return;
    for (const int side : {0, 1}) {
        const auto stray = find_stray(extremes, prinax_model_column_weights(result.model), side);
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

void find_holders(std::span<Holder> holders, const Result& result, const Batch& batch,
                  int threads) {
    const Index count = std::ssize(holders);
    std::vector<double> scores(batch.rows * count);
    const prinax_view x = batch.sparse.value_or(
        input_view(batch.values.data(), batch.rows, std::ssize(result.variables)));
    const prinax_view out = output_view(scores.data(), batch.rows, count);
    check(prinax_transform(result.model, &x, &out, count, PRINAX_WHITEN_NO, threads));
    const double* const singular_values = prinax_model_singular_values(result.model);
    for (Index i = 0; i < batch.rows; ++i)
        for (Index c = 0; c < count; ++c) {
            const double cosine = scores[i * count + c] / singular_values[c];
            const double share = batch.weight(i) * cosine * cosine;
            if (share > std::max(holders[c].share, 0.5))
                holders[c] = {share, row_name(result.columns, batch, i)};
        }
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
    Extremes extremes(source.is_sparse() ? 0 : result.variables.size());
    std::vector<Holder> holders(
        prinax_model_rows(result.model) < fewest_for_shares
            ? 0
            : std::min(prinax_model_rank(result.model), leading_components));
    source.visit(false, [&](Batch& batch) {
        if (!batch.sparse) extremes.add(batch);
        mark_unfitted_rows(result.model, batch, true);
        if (!holders.empty()) find_holders(holders, result, batch, settings.read.threads);
    });

    Names remarks;
    ask_about_strays(extremes, result, settings.read.gaps, remarks);
    for (Index c = 0; c < std::ssize(holders); ++c)
        if (holders[c].share > 0)
            remarks.push_back(fmt::format("{} alone holds {:.0f}% of {}; check its values",
                                          holders[c].name, 100 * std::min(holders[c].share, 1.0),
                                          component_name(c)));
    remark_on_columns(result, remarks);
    return remarks;
}

} // namespace cli
