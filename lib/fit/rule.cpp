#include "fit/rule.hpp"

#include "pca/results.hpp"
#include "stats/rules.hpp"

namespace prinax {
namespace {

// The squared singular values, with 0 for the null ones. The wide routes have no axes yet, and take
// the noise of an average column.
Buffer<double> squares_above_noise(const Spectrum& spectrum, const Problem& problem) {
    const Standardisation& standard = problem.standard;
    const Census& census = problem.source.census();
    const RoundingNoise noise(standard, census);
    const Index p = standard.columns.size();
    double total = 0;
    for (Index i = 0; i < p; ++i) total += noise.in_column(i);
    const double average = sum_over(census.place.over(Split::columns), total) /
                           static_cast<double>(standard.live_columns);
    Buffer<double> squares(spectrum.values.size(), 0.0);
    for (Index j = 0; j < squares.size(); ++j) {
        double along_axis = problem.side == Side::columns ? 0 : average;
        for (Index i = 0, live = 0; i < p && problem.side == Side::columns; ++i)
            if (standard.live(i))
                along_axis += std::pow(spectrum.vectors(live++, j), 2) * noise.in_column(i);
        if (!is_null(spectrum.values[j], spectrum.values[0], along_axis))
            squares[j] = spectrum.values[j] * spectrum.values[j];
    }
    std::ranges::sort(squares, std::greater());
    return squares;
}

} // namespace

void apply_rule(Solution& solution, const Options& options) {
    auto& [problem, spectrum] = solution;
    const Standardisation& standard = problem.standard;
    const Census& census = problem.source.census();
    Group* const group = census.place.group;
    Index count = 1;
    if (standard.rank_bound > 0) {
        const Buffer<double> squares = squares_above_noise(spectrum, problem);
        Buffer<double> columns(census.place.split == Split::columns ? 0 : standard.live_columns);
        for (Index j = 0, live = 0; live < columns.size(); ++j)
            if (standard.live(j))
                columns[live++] =
                    census.weight * std::pow(standard.deviations[j] * standard.frame.scale[j], 2);
        if (!group || group->leads())
            count = count_by_rule({squares.span(), columns.span(), census.independent_rows(),
                                   standard.live_columns, problem.source.threads()},
                                  options);
        if (group) count = group->from_leader(count);
    }

    spectrum.components = std::clamp<Index>(count, 1, census.components());
    const Index kept = std::min(spectrum.components, spectrum.values.size());
    spectrum.tail = tail_of(spectrum.values.span().subspan(static_cast<std::size_t>(kept)), 2);
    spectrum.keep(kept);
}

} // namespace prinax
