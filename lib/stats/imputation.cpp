#include "stats/imputation.hpp"

#include <cmath>
#include <numeric>

#include "linalg/basis.hpp"
#include "model/float64_rows.hpp"
#include "model/gaps_scoring.hpp"
#include "model/model_rows.hpp"
#include "pca/routes.hpp"
#include "source/reader_source.hpp"
#include "stats/filling.hpp"
#include "stats/working_units.hpp"

namespace prinax {
namespace {

// The iteration ends when the fills move by less than this, as a root mean square in standard
// deviations of their columns.
constexpr double tolerance = 1e-8;

// With many gaps or weak components, the data hardly determine some directions, and the fills creep
// along those for ever. After this many iterations, a move is therefore negligible if it is this
// share of the noise's standard deviation, which is the fills' own uncertainty. The share grows
// with the iterations.
constexpr double patience = 100;
constexpr double negligible_share = 1e-3;

// An extrapolation moves an estimate no farther, so that it stays where the iteration is nearly
// linear, and the axes nearly orthonormal.
constexpr double longest_leap = 0.25;

// All that the fills depend on, as one vector of dimensionless numbers that can be extrapolated.
class Estimate {
public:
    Estimate(Index p, Index k) : values_(p, k + 2, 0.0) {}

    Matrix& all() { return values_; }
    const Matrix& all() const { return values_; }
    Index components() const { return values_.columns() - 2; }

    // The first k columns are the axes. The next is the centre, in standard deviations from
    // the means of the columns' values.
    Index centre() const { return components(); }

    // For each component, the noise's standard deviation over its own.
    Index noise() const { return components() + 1; }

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

// The variance that noise has in any one direction of q equal columns. The variance past the
// components misses what the scores have absorbed, which is all of it if rows have fewer values
// than there are components. `absorbed` is that part. The correction allows for what the axes have
// absorbed, when this share of the values is `present`.
double noise_variance(const Results& results, double q, double present, double absorbed) {
    const double n = results.independent_rows(), k = static_cast<double>(results.components());
    if (k >= std::min(q, n - 1)) return 0;
    const double values = n * present; // in a column
    const double correction = values / std::max(values - 1 - k, 1.0) * q / std::min(q, n - 1);
    return (results.tail.sum * correction + absorbed / present) / q;
}

class Imputation {
public:
    Imputation(BlockSource& source, const Options& options);

    // One iteration: new fills, then their fit. With no estimate, the fills are the means. Once
    // they have converged, the fit is skipped and the result is empty.
    Estimate improve(const Estimate* from);

    bool converged() const {
        const double delay = iterations_ / patience;
        return change_ <= tolerance ||
               (delay >= 1 && change_ <= negligible_share * delay * std::sqrt(noise_));
    }

    // If extrapolation has not ended the iteration by now, it is keeping the estimate astir.
    bool extrapolates() const { return iterations_ < 3 * patience; }

    // Of the table as it is now filled.
    Results fit(const Options& options, Type type);

private:
    void with_filled(Type type, FunctionRef<void(Source&)> use);
    double refill(const Estimate& estimate);

    BlockSource& source_;
    GapTest is_gap_;
    Filling filling_;
    Buffer<double> means_, deviations_; // of each column's values; a constant column's is 1
    Buffer<double> weights_;            // a column's standard deviation in working units
    double effective_columns_;
    double present_ = 0; // the share of the values that are there
    Options working_;    // the fit in those units, about the mean
    int iterations_ = 0;
    int filled_passes_ = 0;
    double change_ = 1; // how far the latest fills are from the ones before
    double noise_ = 0;
    double absorbed_ = 0; // a row's mean ridge penalty
};

Imputation::Imputation(BlockSource& source, const Options& options)
    : source_(source), is_gap_(options.fill_value, source.type()),
      filling_(Filling::of_means(source, is_gap_, options.components)),
      means_(filling_.centre.copy()), working_(options) {
    with_filled(Type::float64, [&](Source& filled) { deviations_ = filled.describe().spread; });
    for (Index j = 0; j < source.columns(); ++j)
        if (!source.masked(j)) present_ += std::pow(1 + filling_.stretch[j], -2);
    present_ /= static_cast<double>(source.census().columns);

    Buffer<double> analysed(source.columns(), 0.0);
    for (Index j = 0; j < analysed.size(); ++j) {
        if (source.masked(j) || !std::isnormal(deviations_[j])) {
            deviations_[j] = 1;
            continue;
        }
        const double scale = options.unit_variance   ? deviations_[j]
                             : options.scale.empty() ? 1
                                                     : options.scale.data()[j];
        analysed[j] = std::min(deviations_[j] / scale * options.column_weight(j),
                               std::numeric_limits<double>::max());
    }
    weights_ = capped_deviations(analysed.span(), options.components);
    effective_columns_ = effective_columns(weights_.span());
    for (Index j = 0; j < analysed.size(); ++j) // 0 would mask the column
        if (!source.masked(j))
            weights_[j] = analysed[j] > 0 ? std::max(weights_[j], resolution) : 1;

    working_.center_on_mean = true;
    working_.center = {};
    working_.unit_variance = false;
    working_.scale = deviations_.span();
    working_.column_weights = weights_.span();
}

void Imputation::with_filled(Type type, FunctionRef<void(Source&)> use) {
    const auto read = [&](Index row, Index column, const MutableView& buffer) -> View {
        read_filled(source_, is_gap_, filling_, row, column, buffer);
        return buffer;
    };
    ReaderSource filled(read, source_.rows(), source_.columns(), type, /*by_rows=*/true,
                        source_.resident(), source_.threads(),
                        {working_.row_weights, working_.column_weights});
    use(filled);
    filled_passes_ += filled.passes();
}

Results Imputation::fit(const Options& options, Type type) {
    Results results;
    with_filled(type, [&](Source& filled) { results = find_results(filled, options); });
    results.passes = filled_passes_ + source_.passes();
    results.type = source_.type();
    return results;
}

Estimate Imputation::improve(const Estimate* from) {
    if (from) {
        if (iterations_++ == working_.iterations)
            fail(Fault::solver, Reason::no_convergence, "imputation did not converge in ",
                 working_.iterations, working_.iterations == 1 ? " iteration" : " iterations", ": ",
                 Advice{"allow more iterations, or keep fewer components"});
        change_ = refill(*from);
        if (converged()) return {0, 0};
    }
    const Results results = fit(working_, Type::float64);
    const Index p = results.columns(), k = results.components();
    noise_ = noise_variance(results, effective_columns_, present_, absorbed_);

    Estimate estimate(p, k);
    Matrix& values = estimate.all();
    for (Index j = 0; j < k; ++j) {
        const double* const axis = results.axes.column(j);
        const double sign =
            from && std::inner_product(axis, axis + p, from->all().column(j), 0.0) < 0 ? -1 : 1;
        for (Index i = 0; i < p; ++i) values(i, j) = sign * axis[i];
        values(j, estimate.noise()) = results.null_components[j]
                                          ? 1
                                          : std::min(1.0, std::sqrt(noise_ / results.variances[j]));
    }
    for (Index i = 0; i < p; ++i)
        values(i, estimate.centre()) = (results.center[i] - means_[i]) / deviations_[i];
    return estimate;
}

// Gives each row the low-rank values that are its conditional mean under the estimate. Returns how
// far the fills moved.
double Imputation::refill(const Estimate& estimate) {
    const Matrix& values = estimate.all();
    const Index p = source_.columns(), k = estimate.components();
    Buffer<double> penalties(k);
    for (Index j = 0; j < k; ++j)
        penalties[j] = std::max(std::pow(values(j, estimate.noise()), 2), least_penalty);
    const Shrinkage shrinkage(std::move(penalties));
    Frame frame{Buffer<double>(p), Buffer<double>(p, 0.0), Buffer<double>(p)};
    Matrix patterns(k, p, 0.0);
    Buffer<double> drift(p); // of the centre
    for (Index i = 0; i < p; ++i) {
        frame.origin[i] = means_[i] + values(i, estimate.centre()) * deviations_[i];
        frame.scale[i] = weights_[i] / deviations_[i];
        for (Index j = 0; j < k && frame.scale[i] > 0; ++j)
            patterns(j, i) = values(i, j) * shrinkage.factors[j] / frame.scale[i];
        drift[i] = frame.origin[i] - filling_.centre[i];
    }

    Buffer<double> squares(source_.rows(), 0.0), counts(source_.rows(), 0.0),
        ridges(source_.rows(), 0.0);
    const auto rescore = [&](GapScorer& scorer, const double* raw, double* z, Index i) {
        const double root = source_.roots() ? source_.roots()[i] : 1;
        if (root == 0) return;
        const std::span<const Index> gaps = scorer.read(raw, z);
        const std::span<const double> scores = scorer.complete(z);
        double sum = 0;
        for (const Index j : gaps) {
            const double move = std::abs(drift[j] + z[j] / frame.scale[j] -
                                         filling_.at(filling_.scores.column(i), j));
            // Beside a huge mean, rounding alone moves a fill.
            sum +=
                std::pow(std::max(move - 0x1p-51 * std::abs(means_[j]), 0.0) / deviations_[j], 2);
        }
        squares[i] = root * root * sum;
        counts[i] = root * root * static_cast<double>(gaps.size());
        for (Index j = 0; j < k; ++j)
            ridges[i] += shrinkage.penalties[j] * std::pow(root * scores.data()[j], 2);
        std::ranges::copy(scores, filling_.scores.column(i));
    };
    source_.for_each_block(Side::columns, [&](const View& x, Range rows) {
        const int threads = threads_for(64 * static_cast<double>(x.rows * p), source_.threads());
        const Index chunk = rows_per_chunk(ceil_div(x.rows, threads), 4 * p, 1);
        all_chunks(x.rows, chunk, threads, [&](Index first, Index count) {
            GapScorer scorer(values.view().column_range(0, k), shrinkage, frame.map(), is_gap_);
            const Float64Rows raw(x.row_range(first, count));
            Buffer<double> z(p);
            for (Index i = 0; i < count; ++i)
                rescore(scorer, raw[i], z.data(), rows.first + first + i);
            return true;
        });
    });
    filling_.centre = std::move(frame.origin);
    filling_.patterns = std::move(patterns);
    const auto total = [](const Buffer<double>& terms) {
        return std::reduce(terms.begin(), terms.end());
    };
    absorbed_ = total(ridges) / source_.census().weight;
    return std::sqrt(total(squares) / total(counts));
}

} // namespace

Results fit_with_gaps(BlockSource& source, const Options& options) {
    const Index most = source.census().components();
    if (options.components == 0 || options.components >= most)
        fail(Fault::argument, Reason::too_many_components,
             "the data have gaps, and imputing them needs ", Argument("components"),
             " to be a count below ", most, ": with all the components, any values would fit");
    Imputation imputation(source, options);
    Estimate start = imputation.improve(nullptr);
    while (!imputation.converged()) {
        const Estimate once = imputation.improve(&start);
        if (imputation.converged()) break;
        Estimate twice = imputation.improve(&once);
        if (imputation.converged()) break;
        if (imputation.extrapolates())
            twice = extrapolated(start, once, std::move(twice), source.threads());
        start = imputation.improve(&twice);
    }
    // The data's own precision decides which components are null.
    return imputation.fit(options, is_short_float(source.type()) ? Type::float32 : Type::float64);
}

} // namespace prinax
