// Pairs are found in stages. One Lanczos run sees only values within a factor of 1e5 of its
// largest, and only as many copies of a value as its block has vectors. So a stage ends at either
// limit, its vectors are locked, and the next starts from a fresh block on what remains. Usually
// one is enough.
#include "pca/krylov.hpp"

#include <cmath>
#include <numeric>

#include "pca/cost.hpp"
#include "pca/krylov_tail.hpp"
#include "pca/refine.hpp"

namespace prinax {
namespace {

// A stage looks for at most this many pairs, which bounds the basis; fewer if k is not yet known.
constexpr Index most_per_stage = 128;
constexpr Index most_per_fraction_stage = 48;

// A stage that takes this many steps has stalled.
constexpr Index most_steps = 5000;

// How many of a stage's leading Ritz pairs to accept, and whether they are the last.
struct Verdict {
    Index count;
    bool last;
};

class Search {
public:
    Search(const Problem& problem, const Options& options, double budget)
        : problem_(problem), options_(options), budget_(budget),
          tau_(contract_for(problem.source.type()).tau), vectors_(problem.order(), 0) {}

    std::optional<Spectrum> run();

private:
    Index found() const { return vectors_.columns(); }
    double goal() const {
        return enough_variance(options_.fraction, problem_.standard.total) - found_sum_;
    }
    std::optional<Verdict> run_stage();
    Verdict judge(const Buffer<double>& values, Index sought) const;
    Buffer<double> shortfalls(const Ritz& ritz, Verdict verdict) const;
    double steps_to_converge(const Buffer<double>& values, const Buffer<double>& shortfalls) const;

    // Whether a block's worth of values, from this one on, are too close to tell apart.
    bool fills_block(const Buffer<double>& values, Index first) const {
        const Index last = first + krylov_block - 1;
        return last < values.size() && values[first] - values[last] <= 2 * tau_ * values[first];
    }

    bool fraction_out_of_reach(const Buffer<double>& values, Index basis) const;
    void lock(const Matrix& vectors, const Buffer<double>& values);

    // The square of the finest singular value that the contract resolves.
    double noise(const Buffer<double>& values) const {
        return resolution * resolution * (found() > 0 ? values_.front() : values[0]);
    }

    const Problem& problem_;
    const Options& options_;
    double budget_;
    double tau_;
    std::mt19937_64 random_; // its default seed, so that a fit repeats
    Matrix vectors_;
    std::vector<double> values_;
    double found_sum_ = 0;
    Remnant remnant_;
};

Verdict Search::judge(const Buffer<double>& values, Index sought) const {
    Verdict verdict{sought,
                    found() + sought >=
                        std::min(problem_.standard.rank_bound,
                                 options_.components > 0 ? options_.components : problem_.order())};
    if (options_.fraction > 0) {
        double reached = 0;
        for (Index j = 0; j < verdict.count; ++j) {
            reached += values[j];
            if (reached >= goal()) verdict = {j + 1, true};
        }
    }
    if (values[0] <= noise(values) / 100) return verdict;

    const double final_value = values[verdict.count - 1];
    for (Index j = 1; j < verdict.count; ++j) {
        if (values[j] < full_trust.value * values[0]) return {j, false};
        // A cluster that fills the block may have more members. They matter if they would displace
        // a smaller value.
        if (j < krylov_block) continue;
        const double top = values[j - krylov_block];
        if (fills_block(values, j - krylov_block) && top - final_value > tau_ * top &&
            top > noise(values) / 100)
            return {j, false};
    }
    return verdict;
}

// The factor by which each residual has yet to fall. The last pairs need only meet the contract.
// Pairs to be locked must be as good as rounding allows, since what they leak pollutes the smaller
// ones.
Buffer<double> Search::shortfalls(const Ritz& ritz, Verdict verdict) const {
    const Buffer<double>& values = ritz.pairs.values;
    const double floor = noise(values);
    // A value just above a large cluster has only a small share in the cluster's Ritz vectors, and
    // so in their residuals.
    double tolerance = tau_ / 4;
    for (Index j = 0; j < verdict.count; ++j)
        if (fills_block(values, j))
            tolerance = tau_ / 8 * std::sqrt(krylov_block / static_cast<double>(problem_.order()));

    Buffer<double> factors(verdict.count);
    for (Index j = 0; j < verdict.count; ++j) {
        const double value = std::max(values[j], 0.0),
                     unresolved = std::sqrt(floor * value) / 8 + floor / 100;
        const double relative = verdict.last ? tolerance * value : 0x1p-50 * values[0];
        factors[j] = ritz.residuals[j] / (relative + unresolved);
    }
    return factors;
}

// Each step divides a residual by exp(acosh(2 l_j / l_(j + block) - 1)) or more (Saad, 1980).
// Convergence quickens as it goes, and giving up wrongly costs more than going on, so this errs
// low: it looks two blocks down, and takes a quarter off.
double Search::steps_to_converge(const Buffer<double>& values,
                                 const Buffer<double>& shortfalls) const {
    double steps = 0;
    for (Index j = 0; j < std::min(shortfalls.size(), values.size() - 2 * krylov_block); ++j)
        if (const double below = values[j + 2 * krylov_block]; shortfalls[j] > 1 && below > 0)
            steps =
                std::max(steps, std::log(shortfalls[j]) / std::acosh(2 * values[j] / below - 1));
    return 0.75 * std::min(steps, static_cast<double>(problem_.order()) / krylov_block);
}

// The leading third of the Ritz values are roughly right, and no later value is larger. That bounds
// the k that the fraction needs.
bool Search::fraction_out_of_reach(const Buffer<double>& values, Index basis) const {
    const Index known = std::min(values.size(), basis / 3);
    const double missing = goal() - std::accumulate(values.begin(), values.begin() + known, 0.0);
    if (missing <= 0 || values[known - 1] <= 0) return false;
    const double more =
        std::min(missing / values[known - 1], static_cast<double>(problem_.order()));
    return more > krylov_block &&
           expected_krylov_cost(problem_.source, problem_.side, known + static_cast<Index>(more)) >
               2 * budget_;
}

void Search::lock(const Matrix& vectors, const Buffer<double>& values) {
    Matrix all(vectors.rows(), found() + vectors.columns());
    std::ranges::copy(vectors.span(), std::ranges::copy(vectors_.span(), all.data()).out);
    vectors_ = std::move(all);
    for (Index j = 0; j < vectors.columns(); ++j) {
        values_.push_back(std::max(values[j], 0.0));
        found_sum_ += values_.back();
    }
}

std::optional<Verdict> Search::run_stage() {
    const Index bound = problem_.standard.rank_bound;
    const Index limit = options_.fraction > 0 ? most_per_fraction_stage : most_per_stage;
    const Index wanted = std::min(
        limit, std::min(bound, options_.components > 0 ? options_.components : bound) - found());
    const Index capacity =
        std::min(3 * wanted + 16 * krylov_block, problem_.order() - found() - 2 * krylov_block);
    if (capacity < wanted + 4 * krylov_block) return {};

    BlockLanczos lanczos(vectors_, krylov_block, capacity, random_, problem_.source.threads());
    Matrix probes = lanczos.block(), images;
    for (Index step = 1; step <= most_steps; ++step) {
        const double step_cost = krylov_step_cost(problem_.source, problem_.side, lanczos.size());
        budget_ -= step_cost;
        if (budget_ < 0) return {};
        Matrix product = problem_.project(lanczos.block(), true).cross;
        lanczos.extend(product);
        if (step == 1) images = std::move(product);
        if (lanczos.size() < 3 * krylov_block) continue;

        // Until the basis is large enough for all, only an earlier end of the stage can be seen.
        const Index sought = std::min(wanted, lanczos.size() - krylov_block);
        const Ritz ritz =
            lanczos.ritz(lanczos.full() ? wanted + (capacity - wanted) / 3
                                        : std::min(sought + 2 * krylov_block, lanczos.size()));
        const Buffer<double>& values = ritz.pairs.values;
        const Verdict verdict = judge(values, sought);
        if (verdict.last || verdict.count < sought || sought == wanted) {
            const Buffer<double> factors = shortfalls(ritz, verdict);
            if (std::ranges::all_of(factors, [](double factor) { return factor <= 1; })) {
                lock(lanczos.vectors(ritz.pairs.vectors.view().column_range(0, verdict.count)),
                     values);
                if (verdict.last)
                    remnant_ = remnant_after(verdict.count, lanczos, std::move(probes),
                                             std::move(images), noise(values));
                return verdict;
            }
            if (steps_to_converge(values, factors) * step_cost > budget_) return {};
        }
        if (options_.fraction > 0 && fraction_out_of_reach(values, lanczos.size())) return {};
        if (lanczos.full()) lanczos.restart(ritz);
    }
    if (std::isinf(budget_))
        fail(Fault::solver, Reason::no_convergence, "the Krylov route did not converge in ",
             most_steps, " passes, and no other route fits in memory");
    return {};
}

std::optional<Spectrum> Search::run() {
    const Standardisation& standard = problem_.standard;
    int stages = 0;
    for (bool last = false; !last; ++stages) {
        const std::optional<Verdict> verdict = run_stage();
        if (!verdict) return {};
        last = verdict->last;
    }

    const Tail tail = found() < standard.rank_bound
                          ? estimate_tail(problem_, vectors_, standard.total - found_sum_,
                                          std::move(remnant_), random_)
                          : Tail{};

    const Index components = options_.components > 0 ? options_.components : found();
    Eigenpairs pairs{Buffer<double>(values_), std::move(vectors_)};
    if (stages > 1) {
        auto [values, vectors] = refine(problem_, std::move(pairs), 0, options_.eigensolver);
        return Spectrum{components, std::move(values), std::move(vectors), tail, Route::krylov};
    }
    for (double& value : pairs.values) value = std::sqrt(value);
    return Spectrum{components, std::move(pairs.values), std::move(pairs.vectors), tail,
                    Route::krylov};
}

} // namespace

std::optional<Spectrum> krylov_spectrum(const Problem& problem, const Options& options,
                                        double budget) {
    if (problem.standard.rank_bound == 0)
        return Spectrum{std::max<Index>(options.components, 1), {}, {}, {}, Route::krylov};
    return Search(problem, options, budget).run();
}

} // namespace prinax
