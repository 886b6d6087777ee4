#include "model/gaps_scoring.hpp"

#include "kernels/multiply.hpp"

namespace prinax {

GapScorer::GapScorer(const View& axes, const std::uint8_t* unused, const Affine<double>& map,
                     const GapTest& is_gap)
    : axes_(axes), unused_(unused), map_(map), is_gap_(is_gap), kernels_(active_kernel_set()),
      gaps_(axes.rows) {}

std::span<const Index> GapScorer::read(double* row) {
    Index count = 0;
    for (Index j = 0; j < axes_.rows; ++j) {
        gaps_[count] = j;
        count += is_gap_(row[j]) && map_.scale[j] != 0;
    }
    count_ = count;
    for (Index j = 0; j < axes_.rows; ++j)
        row[j] = times((row[j] - map_.origin[j]) - map_.offset[j], map_.scale[j]);
    for (Index g = 0; g < count; ++g) row[gaps_[g]] = 0;
    return gaps_.span().first(static_cast<std::size_t>(count));
}

std::span<const double> GapScorer::complete(double* row) {
    const Index c = axes_.columns;
    clear_padded(scores_, c);
    clear_padded(fills_, count_);
    multiply<double>({view_of(row, 1, axes_.rows, axes_.rows, 1)}, axes_,
                     {view_of(scores_.data(), 1, c, c, 1)}, 1);
    for (Index j = 0; j < c && unused_; ++j)
        if (unused_[j]) scores_[j] = 0;
    gather();
    if (count_ >= c) {
        solve(scores_.data());
        add_tall_product(scores_.data(), fills_.data());
    } else { // the fills solve (I - B B') f = B V'z
        add_transposed_product(scores_.data(), fills_.data());
        solve(fills_.data());
        add_tall_product(fills_.data(), scores_.data());
    }
    for (Index g = 0; g < count_; ++g) row[gaps_[g]] = fills_[g];
    return scores_.span().first(static_cast<std::size_t>(c));
}

void GapScorer::add_gap_products(double* products) const {
    const Index c = axes_.columns;
    if (count_ == 0) return;
    Matrix b(count_, c);
    gather_into(b.data(), 1, count_);
    multiply<double>({b.view().transposed()}, b.view(),
                     {.view = view_of(products, c, c, 1, c), .add = true}, 1);
}

void GapScorer::gather_into(double* b, Index gap_step, Index axis_step) const {
    for (Index j = 0; j < axes_.columns; ++j) {
        const auto* const axis = reinterpret_cast<const double*>(axes_.address(0, j));
        const double share = unused_ && unused_[j] ? 0 : 1;
        for (Index g = 0; g < count_; ++g) b[g * gap_step + j * axis_step] = share * axis[gaps_[g]];
    }
}

void GapScorer::gather() {
    const Index c = axes_.columns;
    height_ = std::max(count_, c);
    order_ = std::min(count_, c);
    stride_ = round_up(height_, vector_grain);
    clear_padded(tall_, stride_ * order_);
    gather_into(tall_.data(), count_ >= c ? 1 : stride_, count_ >= c ? stride_ : 1);
}

// y += M x.
void GapScorer::add_tall_product(const double* x, double* y) {
    kernels_.level2.add_columns(tall_.data(), stride_, height_, order_, x, y);
}

// y += M'x.
void GapScorer::add_transposed_product(const double* x, double* y) {
    kernels_.float64.row_product(x, tall_.data(), stride_, stride_, order_, y);
}

void GapScorer::solve(double* b) {
    const auto diagonal = [&](Index j) {
        double squares = 0;
        kernels_.float64.row_product(tall_column(j), tall_column(j), 0, stride_, 1, &squares);
        return squares;
    };
    const auto add_column = [&](Index j, double* sum) {
        add_transposed_product(tall_column(j), sum);
    };
    solver_.solve({order_, diagonal, add_column}, b);
}

} // namespace prinax
