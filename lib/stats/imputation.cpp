#include "stats/imputation.hpp"

#include <cmath>
#include <numeric>

#include "kernels/copy.hpp"
#include "linalg/basis.hpp"
#include "model/gaps_scoring.hpp"
#include "model/model_rows.hpp"
#include "pca/fit.hpp"
#include "source/reader_source.hpp"
#include "stats/filling.hpp"

namespace prinax {
namespace {

// The iteration ends when the fills move by less than this, as a root mean square in standard
// deviations of their columns.
constexpr double tolerance = 1e-8;

// An extrapolation moves an estimate no farther, so that it stays where the iteration is nearly
// linear, and the axes nearly orthonormal.
constexpr double longest_leap = 0.25;

// All that the fills depend on, as one vector of dimensionless numbers that can be extrapolated.
class Estimate {
public:
    Estimate(Index p, Index k) : values_(p, k + 3, 0.0) {}

    Matrix& all() { return values_; }
    const Matrix& all() const { return values_; }
    Index components() const { return values_.columns() - 3; }

    // The first k columns are the axes. The next two are measured from the first fit, in its
    // standard deviations and as a logarithm.
    Index centre() const { return components(); }
    Index scale() const { return components() + 1; }

    // For each component, the noise's standard deviation over its own.
    Index noise() const { return components() + 2; }

private:
    Matrix values_;
};

// Varadhan and Roland's SQUAREM, from two steps of the iteration. Unlike a secant method it only
// ever goes further the same way, so it is not drawn to fixed points that the iteration would
// leave.
Estimate extrapolated(const Estimate& start, const Estimate& once, Estimate twice, int threads) {
    const std::span<const double> a = start.all().span(), b = once.all().span();
    double* const c = twice.all().data();
    double rr = 0, rv = 0, vv = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double r = b[i] - a[i], v = (c[i] - b[i]) - r;
        rr += r * r;
        rv += r * v;
        vv += v * v;
    }
    double length = vv > 0 ? std::sqrt(rr / vv) : 1;
    const auto leap = [&] { return length * std::sqrt(4 * rr + length * (4 * rv + length * vv)); };
    while (length > 1 && leap() > longest_leap) length *= 0.75;
    if (!(length > 1)) return twice;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double r = b[i] - a[i], v = (c[i] - b[i]) - r;
        c[i] = a[i] + length * (2 * r + length * v);
    }
    orthonormalise(twice.all(), twice.components(), threads);
    return twice;
}

// The variance that noise has in any one direction, corrected for the degrees of
// freedom that the components take.
double noise_variance(const Results& results) {
    const double n = std::max(results.total_weight, static_cast<double>(results.rows)),
                 k = static_cast<double>(results.components()),
                 p = static_cast<double>(results.columns() -
                                         std::ranges::count(results.column_ratios, 0.0));
    if (k >= std::min(p, n - 1)) return 0;
    return results.tail.sum * (n * p / std::min(p, n - 1) / (n - 1 - k) / (p - k));
}

class Imputation {
public:
    Imputation(BlockSource& source, const Options& options)
        : source_(source), options_(options), is_gap_(options.fill_value, source.type()),
          filling_(Filling::of_means(source, is_gap_, options.components)) {}

    // One iteration: new fills, then their fit. With no estimate, the fills are the means.
    Estimate improve(const Estimate* from);

    // How far the latest fills are from the ones before.
    double change() const { return change_; }

    Results fit(Type type);

private:
    void fix_units(const Model& first);
    double refill(const Estimate& estimate);

    BlockSource& source_;
    const Options& options_;
    GapTest is_gap_;
    Filling filling_;
    Buffer<double> centre_, to_model_, deviations_; // of the first fit
    int iterations_ = 0;
    int filled_passes_ = 0;
    double change_ = 1;
};

Results Imputation::fit(Type type) {
    const auto read = [&](Index row, Index column, const MutableView& buffer) -> View {
        read_filled(source_, is_gap_, filling_, row, column, buffer);
        return buffer;
    };
    ReaderSource filled(read, source_.rows(), source_.columns(), type, true, source_.threads());
    filled.weigh(options_.row_weights, options_.column_weights);
    Results results = find_results(filled, options_);
    filled_passes_ += filled.passes();
    results.passes = filled_passes_ + source_.passes();
    results.type = source_.type();
    return results;
}

void Imputation::fix_units(const Model& first) {
    const Results& results = first.results();
    const Maps<double> maps = first.maps();
    centre_ = results.center.copy();
    to_model_ = Buffer<double>(std::span(maps.to_model.scale, centre_.span().size()));
    deviations_ = Buffer<double>(centre_.size(), 1.0);
    for (Index j = 0; j < centre_.size(); ++j)
        if (results.column_ratios[j] > 0)
            deviations_[j] = maps.to_data.scale[j] * maps.colouring.scale[0] *
                             std::sqrt(results.column_ratios[j] / results.ratios[0]);
}

Estimate Imputation::improve(const Estimate* from) {
    if (from) {
        if (iterations_++ == options_.iterations)
            fail(Fault::solver, Reason::no_convergence, "imputation did not converge in ",
                 options_.iterations, options_.iterations == 1 ? " iteration" : " iterations", ": ",
                 Advice{"allow more iterations, or keep fewer components"});
        change_ = refill(*from);
    }
    const Model model(fit(Type::float64));
    if (!from) fix_units(model);
    const Results& results = model.results();
    const Index p = results.columns(), k = results.components();
    const double* const to_model = model.maps().to_model.scale;
    const double noise = noise_variance(results);

    Estimate estimate(p, k);
    Matrix& values = estimate.all();
    for (Index j = 0; j < k; ++j) {
        const double* const axis = results.axes.column(j);
        const double sign =
            from && std::inner_product(axis, axis + p, from->all().column(j), 0.0) < 0 ? -1 : 1;
        for (Index i = 0; i < p; ++i) values(i, j) = sign * axis[i];
        values(j, estimate.noise()) = results.null_components[j] ? 1
                                      : noise > 0
                                          ? std::min(1.0, std::sqrt(noise / results.variances[j]))
                                          : 0;
    }
    for (Index i = 0; i < p; ++i) {
        if (to_model[i] == 0) continue;
        values(i, estimate.centre()) = (results.center[i] - centre_[i]) / deviations_[i];
        values(i, estimate.scale()) = std::log(to_model[i] / to_model_[i]);
    }
    return estimate;
}

// The classical step puts V S V'z in the gaps of z, where S shrinks each score by 1 - noise /
// variance. Solving for each row's own fixed point instead has the same limit, and is much faster.
double Imputation::refill(const Estimate& estimate) {
    const Matrix& values = estimate.all();
    const Index p = source_.columns(), k = estimate.components();
    Frame frame{Buffer<double>(p), Buffer<double>(p, 0.0), Buffer<double>(p)};
    for (Index i = 0; i < p; ++i) {
        frame.origin[i] = centre_[i] + values(i, estimate.centre()) * deviations_[i];
        frame.scale[i] = to_model_[i] * std::exp(values(i, estimate.scale()));
    }
    Matrix axes(p, k); // V sqrt(S)
    Filling next{frame.origin.copy(), Matrix(k, p), {}};
    for (Index j = 0; j < k; ++j) {
        const double root = std::sqrt(std::max(0.0, 1 - std::pow(values(j, estimate.noise()), 2)));
        for (Index i = 0; i < p; ++i) {
            axes(i, j) = values(i, j) * root;
            next.patterns(j, i) = frame.scale[i] > 0 ? axes(i, j) / frame.scale[i] : 0;
        }
    }

    Buffer<double> squares(source_.rows(), 0.0), counts(source_.rows(), 0.0);
    const auto rescore = [&](GapScorer& scorer, double* z, Index i) {
        const double root = source_.roots() ? source_.roots()[i] : 1;
        const std::span<const Index> gaps = scorer.read(z);
        if (gaps.empty() || root == 0) return;
        const std::span<const double> scores = scorer.complete(z);
        for (const Index j : gaps) {
            // Beside a huge mean, rounding alone moves a fill.
            const double fill = next.at(scores.data(), j),
                         move = std::abs(fill - filling_(i, j)) - 0x1p-51 * std::abs(fill);
            squares[i] += std::pow(root * std::max(move, 0.0) / deviations_[j], 2);
        }
        counts[i] = root * root * static_cast<double>(gaps.size());
        std::ranges::copy(scores, filling_.scores.column(i));
    };
    source_.for_each_block(Side::columns, [&](const View& x, Range rows) {
        const int threads = threads_for(64 * static_cast<double>(x.rows * p), source_.threads());
        const Index chunk = rows_per_chunk(ceil_div(x.rows, threads), 4 * p, 1);
        all_chunks(x.rows, chunk, threads, [&](Index first, Index count) {
            GapScorer scorer(axes.view(), nullptr, frame.map(), is_gap_);
            Matrix z(p, count);
            copy({x.row_range(first, count).transposed()}, {z.view()});
            for (Index i = 0; i < count; ++i) rescore(scorer, z.column(i), rows.first + first + i);
            return true;
        });
    });
    filling_.centre = std::move(next.centre);
    filling_.patterns = std::move(next.patterns);
    return std::sqrt(std::accumulate(squares.begin(), squares.end(), 0.0) /
                     std::accumulate(counts.begin(), counts.end(), 0.0));
}

} // namespace

Results fit_with_gaps(BlockSource& source, const Options& options) {
    const Index most = source.census().components();
    if (options.components == 0 || options.components >= most)
        fail(Fault::argument, Reason::too_many_components,
             "the data have gaps, and imputing them needs ", Argument("components"),
             " to be a count below ", most, ": with all the components, any values would fit");
    Imputation imputation(source, options);
    const auto converged = [&] { return imputation.change() <= tolerance; };
    Estimate start = imputation.improve(nullptr);
    for (;;) {
        const Estimate once = imputation.improve(&start);
        if (converged()) break;
        Estimate twice = imputation.improve(&once);
        if (converged()) break;
        const Estimate leap = extrapolated(start, once, std::move(twice), source.threads());
        start = imputation.improve(&leap);
    }
    // The data's own precision decides which components are null.
    return imputation.fit(is_short_float(source.type()) ? Type::float32 : Type::float64);
}

} // namespace prinax
