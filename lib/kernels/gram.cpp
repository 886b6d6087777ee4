#include "kernels/gram.hpp"

#include "base/float_environment.hpp"

namespace prinax {
namespace {

// The outer-product tile wastes half a vector in every column of the triangle. Up to this many
// vectors' worth of columns, that outweighs the dot-product tile's extra loads.
constexpr Index widest_narrow_gram = 40;

// A thread's own sums and panels take about 14 order^2 bytes, which must fit its 16 MiB.
constexpr Index largest_private_order = 900;

// Reading an element costs about as much as eight of them.
double multiply_adds(const View& a) {
    const auto order = static_cast<double>(a.columns);
    return static_cast<double>(a.rows) * order * (order / 2 + 8);
}

template <class T>
std::variant<NarrowGram<T>, BlockedGram<T>> choose_scheme(const Operand<T>& like, int threads,
                                                          const Kernels<T>& kernels) {
    if (kernels.dot_tile &&
        like.columns() <= std::min<Index>(widest_narrow_gram, 4 * kernels.lanes))
        return NarrowGram<T>(like, kernels);
    return BlockedGram<T>(like, threads, kernels);
}

} // namespace

template <class T>
GramSum<T>::GramSum(const Operand<T>& like, int threads, const Kernels<T>& kernels)
    : scheme_(choose_scheme(like, threads, kernels)) {}

template <class T>
void GramSum<T>::add(const Operand<T>& a) {
    underflowed_ |= underflows([&] { std::visit([&](auto& scheme) { scheme.add(a); }, scheme_); });
}

template <class T>
void GramSum<T>::add_column_to(Index j, double* products, double& sum) const {
    std::visit([&](const auto& scheme) { scheme.add_column_to(j, products, sum); }, scheme_);
}

template <class T>
Gram collect(std::span<const std::optional<GramSum<T>>> sums, Index order, int threads) {
    Gram result{Matrix(order, order), Buffer<double>(order, 0.0)};
    constexpr Index columns_per_task = 64;
    parallel_for(ceil_div(order, columns_per_task), threads, [&](Index task, int) {
        for (Index j = task * columns_per_task; j < std::min(order, (task + 1) * columns_per_task);
             ++j) {
            std::fill_n(result.products.column(j), j + 1, 0.0);
            for (const auto& sum : sums)
                sum->add_column_to(j, result.products.column(j), result.sums[j]);
        }
    });
    result.underflowed =
        std::ranges::any_of(sums, [](const auto& sum) { return sum->underflowed(); });
    return result;
}

// A small result is cheap to hold many times, so the rows are split over teams of one. With fewer
// rows than columns each, though, they would spend their time on adding up their sums.
template <class T>
GramPass<T>::GramPass(const Operand<T>& like, int threads, const Kernels<T>& kernels)
    : kernels_(kernels), order_(like.columns()),
      threads_(threads_for(multiply_adds(like.view), threads)),
      teams_(order_ <= largest_private_order && like.rows() >= threads_ * order_ ? threads_ : 1),
      sums_(teams_) {}

template <class T>
void GramPass<T>::add(const Operand<T>& a) {
    parallel_for(teams_, teams_, [&](Index team, int) {
        const auto [first, count] = share(a.rows(), team, teams_);
        const Operand<T> rows = a.row_range(first, count);
        if (!sums_[team]) sums_[team].emplace(rows, threads_ / teams_, kernels_);
        sums_[team]->add(rows);
    });
}

template <class T>
Gram gram(const Operand<T>& a, int threads, const Kernels<T>& kernels) {
    GramPass<T> pass(a, threads, kernels);
    pass.add(a);
    return pass.finish();
}

template class GramPass<float>;
template class GramPass<double>;
template Gram collect(std::span<const std::optional<GramSum<float>>>, Index, int);
template class GramSum<float>;
template class GramSum<double>;
template Gram collect(std::span<const std::optional<GramSum<double>>>, Index, int);
template Gram gram(const Operand<std::int32_t>&, int, const Kernels<std::int32_t>&);
template Gram gram(const Operand<float>&, int, const Kernels<float>&);
template Gram gram(const Operand<double>&, int, const Kernels<double>&);

} // namespace prinax
