// A Gram matrix loses the singular values whose squares are below its rounding errors. Its pairs
// are accepted if the worst errors could not spoil them, or if the measured errors do not. The SVD
// route refines the rest.
#include "pca/gram_spectrum.hpp"

#include <cmath>
#include <numeric>

#include "pca/cost.hpp"
#include "pca/gram_errors.hpp"
#include "pca/route_svd.hpp"
#include "pca/wide_axes.hpp"

namespace prinax {
namespace {

// Pairs past the last one wanted, in float32. They show that no value left out can overtake it.
constexpr Index spare_pairs(Index count) { return 4 + count / 32; }

// Smaller eigenvalues, as a share of the largest, are not worth measuring: they all but surely
// fail, and could not be refined from float32 vectors.
constexpr double least_measured = 1e-8;

std::span<const double> first_of(const Buffer<double>& values, Index count) {
    return values.span().first(static_cast<std::size_t>(count));
}

double tail_after(std::span<const double> leading, const Standardisation& standard) {
    if (std::ssize(leading) >= standard.rank_bound) return 0;
    return std::max(0.0, standard.total - std::accumulate(leading.begin(), leading.end(), 0.0));
}

bool tail_is_trusted(const Trust& trust, std::span<const double> leading,
                     const Standardisation& standard) {
    return std::ssize(leading) >= standard.rank_bound ||
           tail_after(leading, standard) >= trust.tail * standard.total;
}

class GramSolver {
public:
    GramSolver(GramProblem& formed, const Options& options)
        : formed_(formed), problem_(formed.problem), options_(options),
          trust_(trust_in(formed.arithmetic, problem_.source.type())),
          tau_(contract_for(problem_.source.type()).tau),
          eigen_(std::in_place, std::move(formed.gram), problem_.source.threads(),
                 options.eigensolver, formed.arithmetic),
          components_(choose_components(
              options, options.fraction > 0 ? eigen_->values().span() : std::span<const double>(),
              problem_.source.census().components())),
          count_(std::min(components_, problem_.standard.rank_bound)) {}

    std::optional<Spectrum> from_float32();
    Spectrum from_float64();

private:
    double norm() const { return pairs_.values[0] + formed_.excess_norm; }
    std::span<const double> wanted() const { return first_of(pairs_.values, count_); }
    Index count_above(double share) const {
        return std::ranges::count_if(pairs_.values,
                                     [&](double value) { return value >= share * norm(); });
    }

    GramErrors measure(double floor, unsigned round = 0) {
        return measure_errors(problem_, *eigen_, pairs_, floor, formed_.arithmetic, round);
    }

    GramErrors measure_while_it_pays(double floor);
    bool float32_vectors_suffice();
    Index vectors_to_refine();
    Tail tail();
    Spectrum accepted();
    Spectrum refined(Index accurate, Leak leak = Leak::unknown);

    const GramProblem& formed_;
    const Problem& problem_;
    const Options& options_;
    Trust trust_;
    double tau_;
    std::optional<SymmetricEigen> eigen_;
    Index components_;
    Index count_; // the components within the rank bound; any others are null
    Eigenpairs pairs_;
};

std::optional<Spectrum> GramSolver::from_float32() {
    const Index order = problem_.order(), rank_bound = problem_.standard.rank_bound;
    // For so many pairs all the values come first, and may spare a hopeless attempt its vectors.
    if (2 * count_ > order && eigen_->values()[count_ - 1] < least_measured * eigen_->values()[0])
        return {};
    const bool expects_to_measure =
        float32_gain(problem_.source, problem_.side, options_) == Float32Gain::even_if_measured;
    pairs_ = eigen_->leading(
        std::min(rank_bound, count_ + (expects_to_measure ? spare_pairs(count_) : 0)));
    if (is_trusted(trust_, wanted(), formed_)) return accepted();
    if (count_above(least_measured) < count_ ||
        !tail_is_trusted(trust_, wanted(), problem_.standard))
        return {};

    const Index found = pairs_.values.size();
    const double last = pairs_.values[count_ - 1];
    const GramErrors errors = measure_while_it_pays(last);
    const double gap = found < rank_bound ? 1 - pairs_.values[found - 1] / last : 1;
    if (found < rank_bound && !errors.rest_stays_below(gap, tau_)) return {};
    const Index accurate = errors.accurate_pairs(pairs_.values, tau_);
    if (accurate == found) return accepted();
    // The alternative is a Gram matrix in float64, at order / 2 multiply-adds an element.
    if (2 * (found - accurate) > order || !errors.span_is_accurate(gap, tau_) ||
        !errors.leak_is_slight(accurate, tau_))
        return {};
    remove_leak(pairs_, accurate, eigen_->whole_matrix(), problem_.source.threads());
    return refined(accurate, Leak::removed);
}

Spectrum GramSolver::from_float64() {
    if (options_.route == Route::svd) {
        pairs_ = eigen_->leading(problem_.order());
        return refined(0);
    }
    if (float32_vectors_suffice()) eigen_->allow_float32_vectors();
    pairs_ = eigen_->leading(count_);
    if (is_trusted(trust_, wanted(), formed_)) return accepted();
    if (const Index span = vectors_to_refine(); span > count_) {
        pairs_ = {};
        pairs_ = eigen_->leading(span);
    }

    const Index found = pairs_.values.size();
    Index accurate = count_above(full_trust.value);
    if (const Index measurable = count_above(least_measured);
        repays_measuring(problem_.source, problem_.side, measurable - accurate)) {
        const Index measured =
            measure(pairs_.values[measurable - 1]).accurate_pairs(pairs_.values, tau_);
        accurate = std::clamp(measured, accurate, measurable);
    }
    if (accurate == found && tail_is_trusted(trust_, wanted(), problem_.standard))
        return accepted();
    return refined(std::min(accurate, found - 1));
}

// More probes need less margin, and may cost less than refining the pairs that they would clear.
GramErrors GramSolver::measure_while_it_pays(double floor) {
    GramErrors errors = measure(floor);
    const Index more = errors.probes;
    for (unsigned round = 1; errors.probes < most_probes; ++round) {
        const Index cleared = errors.accurate_pairs(pairs_.values, tau_, more) -
                              errors.accurate_pairs(pairs_.values, tau_);
        // With the leak removed, a pair takes one product in place of two.
        if (!repays_measuring(problem_.source, problem_.side, cleared / 2)) break;
        errors.pool(measure(floor, round));
    }
    return errors;
}

// Data that could be summed in float32 need float64 only for their small values, unless those must
// be refined. For many pairs, the values are known before the vectors.
bool GramSolver::float32_vectors_suffice() {
    return options_.eigensolver == Eigensolver::automatic && 2 * count_ > problem_.order() &&
           std::isfinite(problem_.source.costs().from(problem_.side).float32_gram) &&
           is_trusted(trust_, first_of(eigen_->values(), count_), formed_);
}

// How many eigenvectors span the wanted ones well enough. With an error E in the Gram matrix, those
// left out move the last value kept by at most E^2 / gap (Mathias, 1998).
Index GramSolver::vectors_to_refine() {
    // The null axes are what the others leave, and so are only as accurate as those.
    const bool null_axes = problem_.side == Side::columns && components_ > count_;
    if (null_axes || !tail_is_trusted(trust_, wanted(), problem_.standard)) return problem_.order();
    const double error = gram_error * norm(), least = pairs_.values[count_ - 1] - error;
    if (least <= 0) return problem_.order();
    const double gap = error * error / (tau_ * least);
    const Buffer<double>& values = eigen_->values();
    Index end = count_;
    while (end < values.size() && least - (values[end] + error) < gap) ++end;
    return end;
}

Tail GramSolver::tail() {
    const double sum = tail_after(wanted(), problem_.standard);
    if (sum == 0) return {};
    const auto [squares, cubes] = eigen_->tail_sums(count_);
    return {sum, squares / sum, squares > 0 ? cubes / squares : 0};
}

Spectrum GramSolver::accepted() {
    const Tail rest = tail();
    const bool narrow = eigen_->vector_precision() == Precision::float32;
    if (problem_.side == Side::rows && narrow)
        straighten(pairs_, eigen_->whole_matrix(), problem_.source.threads());
    for (double& value : pairs_.values) value = std::sqrt(std::max(value, 0.0));
    Spectrum spectrum{components_,
                      std::move(pairs_.values),
                      std::move(pairs_.vectors),
                      rest,
                      problem_.side == Side::columns ? Route::covariance : Route::gram,
                      narrow ? Precision::float32 : formed_.arithmetic};
    spectrum.keep(count_);
    return spectrum;
}

Spectrum GramSolver::refined(Index accurate, Leak leak) {
    const bool all = pairs_.values.size() == problem_.order();
    Tail rest = all ? Tail{} : tail();
    eigen_.reset();
    auto [values, vectors] =
        refine(problem_, std::move(pairs_), accurate, options_.eigensolver, leak);
    if (all && count_ < problem_.standard.rank_bound)
        rest = tail_of(values.span().subspan(static_cast<std::size_t>(count_)), 2);
    Spectrum spectrum{components_, std::move(values), std::move(vectors),
                      rest,        Route::svd,        formed_.arithmetic};
    spectrum.keep(count_);
    return spectrum;
}

} // namespace

bool is_trusted(const Trust& trust, std::span<const double> leading, const GramProblem& formed) {
    return leading.back() >= trust.value * (leading.front() + formed.excess_norm) &&
           tail_is_trusted(trust, leading, formed.problem.standard);
}

std::optional<Spectrum> gram_spectrum(GramProblem& formed, const Options& options) {
    const Problem& problem = formed.problem;
    if (problem.standard.rank_bound == 0)
        return Spectrum{choose_components(options, {}, problem.source.census().components()),
                        {},
                        Matrix(problem.order(), 0),
                        {},
                        problem.side == Side::columns ? Route::covariance : Route::gram};
    GramSolver solver(formed, options);
    std::optional<Spectrum> found =
        formed.arithmetic == Precision::float32 ? solver.from_float32() : solver.from_float64();
    if (found) found->excess_share = formed.excess_norm / std::pow(found->values[0], 2);
    return found;
}

} // namespace prinax
