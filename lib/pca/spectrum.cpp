#include "pca/spectrum.hpp"

#include <cmath>
#include <numeric>

#include "linalg/eigen.hpp"
#include "pca/refine.hpp"

namespace prinax {
namespace {

double sum(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

double tail_after(std::span<const double> leading, const Standardisation& standard) {
    return std::ssize(leading) < standard.rank_bound ? std::max(0.0, standard.total - sum(leading))
                                                     : 0;
}

Tail describe_tail(SymmetricEigen& eigen, std::span<const double> leading,
                   const Standardisation& standard) {
    const double first = tail_after(leading, standard);
    if (first == 0) return {};
    const auto [squares, cubes] = eigen.tail_sums(std::ssize(leading));
    return {first, squares / first, squares > 0 ? cubes / squares : 0};
}

bool tail_within(const Trust& trust, std::span<const double> leading,
                 const Standardisation& standard) {
    return std::ssize(leading) >= standard.rank_bound ||
           tail_after(leading, standard) >= trust.tail * standard.total;
}

// How many eigenvectors span the first `count` true ones well enough. With an error E in the Gram
// matrix, those left out move the last value kept by at most E^2 / gap (Mathias, 1998).
Index vectors_to_refine(const Buffer<double>& eigenvalues, Index count, double norm, double tau) {
    const double error = gram_error * norm, least = eigenvalues[count - 1] - error;
    if (least <= 0) return eigenvalues.size();
    const double gap = error * error / (tau * least);
    Index end = count;
    while (end < eigenvalues.size() && least - (eigenvalues[end] + error) < gap) ++end;
    return end;
}

} // namespace

Index choose_components(const Options& options, std::span<const double> eigenvalues, Index most) {
    if (options.fraction == 0) return options.components > 0 ? options.components : most;
    const double enough = enough_variance(options.fraction, sum(eigenvalues));
    Index count = 0;
    double reached = 0;
    for (const double value : eigenvalues)
        if (reached < enough) {
            reached += value;
            ++count;
        }
    return std::clamp<Index>(count, 1, most);
}

bool within(const Trust& trust, std::span<const double> leading, const FirstPass& first) {
    return leading.back() >= trust.value * (leading.front() + first.excess_norm) &&
           tail_within(trust, leading, first.problem.standard);
}

std::optional<Spectrum> find_spectrum(FirstPass& first, const Options& options) {
    const Source& source = first.problem.source;
    const Standardisation& standard = first.problem.standard;
    const Route direct = first.problem.side == Side::columns ? Route::covariance : Route::gram;
    const Index most = source.census().components();
    if (standard.rank_bound == 0)
        return Spectrum{choose_components(options, {}, most), {}, {}, {}, direct};

    std::optional<SymmetricEigen> eigen(std::in_place, std::move(first.gram), source.threads(),
                                        options.eigensolver);
    const Index order = eigen->order();
    const auto eigenvalues =
        options.fraction > 0 ? eigen->values().span() : std::span<const double>();
    const Index components = choose_components(options, eigenvalues, most);
    const Index count = std::min(components, standard.rank_bound);
    const bool forced = options.route == Route::svd;

    Eigenpairs pairs = eigen->leading(forced ? order : count);
    const Trust trust = trust_in(first.arithmetic, source.type());
    if (!forced && within(trust, pairs.values.span(), first)) {
        const Tail tail = describe_tail(*eigen, pairs.values.span(), standard);
        for (double& value : pairs.values) value = std::sqrt(value);
        return Spectrum{components, std::move(pairs.values), std::move(pairs.vectors), tail,
                        direct};
    }
    if (first.arithmetic == Precision::float32) return {};

    const double norm = pairs.values[0] + first.excess_norm;
    Index span = order;
    if (pairs.values.size() < order) {
        if (tail_within(trust, pairs.values.span(), standard) && count < standard.rank_bound) {
            span = vectors_to_refine(eigen->values(), count, norm, contract_for(source.type()).tau);
        }
        if (span > count) {
            pairs = {};
            pairs = eigen->leading(span);
        }
    }
    const bool tail_refined = span == order;
    Tail tail =
        tail_refined
            ? Tail{}
            : describe_tail(*eigen, pairs.values.span().first(static_cast<std::size_t>(count)),
                            standard);
    eigen.reset();

    const auto accurate = [&](double value) { return value >= full_trust.value * norm; };
    const Index trusted =
        forced ? 0 : std::min<Index>(span - 1, std::ranges::count_if(pairs.values, accurate));
    auto [values, vectors] = refine(first.problem, std::move(pairs), trusted, options.eigensolver);

    if (tail_refined && count < standard.rank_bound)
        tail = tail_of(values.span().subspan(static_cast<std::size_t>(count)), 2);
    values.truncate(count);
    vectors.keep_columns(count);
    return Spectrum{components, std::move(values), std::move(vectors), tail, Route::svd};
}

} // namespace prinax
