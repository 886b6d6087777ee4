#include "model/gaps_scoring.hpp"

#include "kernels/multiply.hpp"

namespace prinax {
namespace {

// In multiply-adds: enough to dwarf the callback's own time.
constexpr Index work_between_polls = 1 << 22;

// Makes room for `count` values and their padding to whole vectors, all 0.
void clear_padded(Buffer<double>& buffer, Index count) {
    const Index padded = round_up(count, vector_grain);
    if (buffer.size() < padded) buffer = Buffer<double>(padded + padded / 2);
    std::fill_n(buffer.data(), padded, 0.0);
}

// A column that lies so nearly within the axes' span has only rounding errors for residuals.
constexpr double least_share_outside = 1e-8;

// Column j has the residual variance r, and the share u of its direction lies outside the axes'
// span, so its noise variance is r / u. This is the mean of those, weighted by r, as a share of the
// total variance. In unequal units a few columns hold most of the noise, and the plain mean would
// have their noise taken for signal.
double weighted_noise_ratio(const Results& results, Group* ranks) {
    const Index p = results.columns();
    Buffer<double> residuals = results.column_ratios.copy(), outside(p, 1.0);
    for (Index c = 0; c < results.components(); ++c) {
        const double* const axis = results.axes.column(c);
        const double ratio = results.ratios[c];
#pragma omp simd
        for (Index j = 0; j < p; ++j) {
            residuals[j] -= ratio * axis[j] * axis[j];
            outside[j] -= axis[j] * axis[j];
        }
    }
    double sums[2] = {};
    for (Index j = 0; j < p; ++j) {
        if (residuals[j] <= 0 || outside[j] < least_share_outside) continue;
        sums[0] += residuals[j] * residuals[j] / outside[j];
        sums[1] += residuals[j];
    }
    sum_over(ranks, sums);
    return sums[1] > 0 ? sums[0] / sums[1] : 0;
}

// The root of s. Only rounding can take the weighted mean above sum l^2 / sum l of the variances l
// that are left out.
double noise_deviation(const Results& results, Group* ranks) {
    const double weighted = weighted_noise_ratio(results, ranks) * results.total_variance;
    return std::sqrt(std::max(results.noise_variance, std::min(weighted, results.tail.second)));
}

} // namespace

Shrinkage::Shrinkage(Buffer<double> noise_over_variance)
    : penalties(std::move(noise_over_variance)), factors(penalties.size()) {
    for (Index j = 0; j < penalties.size(); ++j) {
        penalties[j] = std::clamp(penalties[j], std::numeric_limits<double>::min(), 1.0);
        factors[j] = std::sqrt(1 - penalties[j]);
    }
}

// It works with standard deviations, because the variances can underflow.
Shrinkage Shrinkage::of(const Model& model, Group* ranks) {
    const Results& results = model.results();
    const Index k = results.components();
    const double* const deviations = model.maps().colouring.scale;
    double smallest = deviations[0];
    for (Index j = 0; j < k; ++j)
        if (!results.null_components[j]) smallest = deviations[j];

    // If the axes span every column that varies, then any s up to the smallest variance gives the
    // same covariance, and the largest such s is the best conditioned.
    const Index varying = results.slice
                              ? results.whole_columns
                              : results.columns() - std::ranges::count(results.column_ratios, 0.0);
    const double noise = model.rank() >= varying ? smallest
                                                 : std::max(noise_deviation(results, ranks),
                                                            std::sqrt(least_penalty) * smallest);
    Buffer<double> penalties(k, 1.0);
    for (Index j = 0; j < k; ++j)
        if (!results.null_components[j] && deviations[j] > 0)
            penalties[j] = std::pow(noise / deviations[j], 2);
    return Shrinkage(std::move(penalties));
}

GapScorer::GapScorer(const View& axes, const Shrinkage& shrinkage, const Affine<double>& map,
                     const GapTest& is_gap)
    : axes_(axes), shrinkage_(shrinkage), map_(map), is_gap_(is_gap), kernels_(active_kernel_set()),
      gaps_(axes.rows) {}

std::span<const Index> GapScorer::read(const double* raw, double* row) {
    count_ = kernels_.gaps.map(raw, axes_.rows, map_, is_gap_.marks(), row, gaps_.data());
    return gaps_.span().first(static_cast<std::size_t>(count_));
}

std::span<const double> GapScorer::complete(double* row) {
    const Index k = axes_.columns;
    clear_padded(scores_, k);
    clear_padded(fills_, count_);
    multiply<double>({view_of(row, 1, axes_.rows, axes_.rows, 1)}, axes_,
                     {view_of(scores_.data(), 1, k, k, 1)}, 1);
    for (Index j = 0; j < k; ++j) scores_[j] *= shrinkage_.factors[j];
    gather();
    work_since_poll_ += k * (axes_.rows + count_ * order_);
    if (work_since_poll_ > work_between_polls) {
        work_since_poll_ = 0;
        Progress::poll();
    }
    if (!solve_normal_equations()) {
        work_since_poll_ += 16 * k * k * axes_.rows;
        LeastSquares regression(k);
        add_equations(row, regression);
        regression.solve(shrinkage_.penalties.span(), scores_.data());
        clear_padded(fills_, count_);
        gaps_are_many() ? add_tall_product(scores_.data(), fills_.data())
                        : add_transposed_product(scores_.data(), fills_.data());
    }
    for (Index g = 0; g < count_; ++g) row[gaps_[g]] = fills_[g];
    return scores_.span().first(static_cast<std::size_t>(k));
}

// Takes W'z in the scores, and leaves y there, and the fills. Returns whether it could.
bool GapScorer::solve_normal_equations() {
    clear_padded(products_, order_ * order_);
    for (Index j = 0; j < order_; ++j)
        kernels_.float64.row_product(tall_.data() + j * stride_, tall_.data(), stride_, stride_,
                                     j + 1, products_.data() + j * order_);
    if (gaps_are_many()) {
        if (!solve_complement(products_.data(), order_, scores_.data())) return false;
        add_tall_product(scores_.data(), fills_.data());
        return true;
    }
    // The fills f solve (I - B B') f = B W'z, and y = W'z + B'f.
    add_transposed_product(scores_.data(), fills_.data());
    if (!solve_complement(products_.data(), order_, fills_.data())) return false;
    add_tall_product(fills_.data(), scores_.data());
    return true;
}

void GapScorer::add_gap_products(double* products) const {
    const Index k = axes_.columns;
    if (count_ == 0) return;
    Matrix m(count_, k);
    for (Index j = 0; j < k; ++j)
        for (Index g = 0; g < count_; ++g) m(g, j) = axis(gaps_[g], j);
    multiply<double>({m.view().transposed()}, m.view(),
                     {.view = view_of(products, k, k, 1, k), .add = true}, 1);
}

void GapScorer::add_equations(const double* row, LeastSquares& regression) const {
    const Index k = axes_.columns;
    Buffer<double> equation(k + 1);
    for (Index i = 0, g = 0; i < axes_.rows; ++i) {
        if (g < count_ && gaps_[g] == i) {
            ++g;
            continue;
        }
        for (Index j = 0; j < k; ++j) equation[j] = axis(i, j) * shrinkage_.factors[j];
        equation[k] = row[i];
        regression.add(equation.data());
    }
}

void GapScorer::gather() {
    const Index k = axes_.columns, count = count_;
    height_ = std::max(count, k);
    order_ = std::min(count, k);
    stride_ = round_up(height_, vector_grain);
    clear_padded(tall_, stride_ * order_);
    const Index gap_step = gaps_are_many() ? 1 : stride_, axis_step = gaps_are_many() ? stride_ : 1;
    for (Index j = 0; j < k; ++j) {
        const double factor = shrinkage_.factors[j];
        double* const out = tall_.data() + j * axis_step;
        for (Index g = 0; g < count; ++g) out[g * gap_step] = factor * axis(gaps_[g], j);
    }
}

// y += T x.
void GapScorer::add_tall_product(const double* x, double* y) {
    kernels_.level2.add_columns(tall_.data(), stride_, height_, order_, x, y);
}

// y += T'x.
void GapScorer::add_transposed_product(const double* x, double* y) {
    kernels_.float64.row_product(x, tall_.data(), stride_, stride_, order_, y);
}

} // namespace prinax
