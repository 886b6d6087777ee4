#include "linalg/eigen.hpp"

#include <cmath>

#include "base/error.hpp"
#include "linalg/basis.hpp"
#include "linalg/drivers.hpp"
#include "linalg/eigen_check.hpp"
#include "linalg/iterated_eigen.hpp"
#include "linalg/range.hpp"

namespace prinax {
namespace {

// Below this order, checking float32 arithmetic costs more than it saves.
constexpr Index least_order_for_float32 = 192;

// Below this order, no loop of the solver is worth a second thread.
constexpr Index least_order_for_team = 80;

// An iteration is tried if it is expected to take at most this share of the reduction's time.
constexpr double iteration_share = 0.7;

Precision precision_for(Index order, Precision allowed) {
    return order < least_order_for_float32 ? Precision::float64 : allowed;
}

Buffer<double> first_values(const Buffer<double>& values, Index count) {
    return Buffer<double>(values.span().first(static_cast<std::size_t>(count)));
}

double largest_on_diagonal(const Matrix& a) {
    double largest = 0;
    for (Index j = 0; j < a.rows(); ++j) largest = std::max(largest, std::abs(a(j, j)));
    return largest;
}

} // namespace

SymmetricEigen::SymmetricEigen(Matrix a, int threads, Eigensolver solver, Precision precision)
    : a_(std::move(a)), scale_(unit_scale(largest_on_diagonal(a_))),
      threads_(order() < least_order_for_team ? 1 : threads), solver_(solver),
      vector_precision_(precision_for(order(), precision)), value_precision_(vector_precision_) {}

const Matrix& SymmetricEigen::whole_matrix() {
    if (!std::exchange(mirrored_, true)) mirror_upper(a_, threads_);
    return a_;
}

// Returns whether there is a reduction.
bool SymmetricEigen::reduce() {
    if (reduced_ || solver_ == Eigensolver::lapack) return reduced_.has_value();
    iterated_ = {};
    try {
        with_team(threads_, [&] {
            reduced_.emplace(a_, scale_, value_precision_, vector_precision_, threads_);
        });
        values_ = reduced_->values();
    } catch (const Error& error) {
        if (error.fault() != Fault::solver) throw;
        solver_ = Eigensolver::lapack;
    }
    return reduced_.has_value();
}

const Buffer<double>& SymmetricEigen::values() {
    if (!reduce() && values_.empty()) values_ = lapack_eigenvalues(a_, threads_);
    return values_;
}

// If float32 arithmetic proves too coarse for the values, no later attempt uses it for them.
bool SymmetricEigen::accept(const Eigenpairs& pairs, double float32_norm) {
    if (value_precision_ == Precision::float64 ||
        meets_float32_contract(whole_matrix(), pairs, float32_norm, threads_))
        return true;
    value_precision_ = Precision::float64;
    return false;
}

// Empty if it is LAPACK's turn.
std::optional<Eigenpairs> SymmetricEigen::find_in_our_way(Index count) {
    const double budget = reduction_cost(order(), count, value_precision_);
    while (!reduced_ &&
           iteration_cost(order(), count, value_precision_) < iteration_share * budget) {
        std::optional<Eigenpairs> found = iterate(whole_matrix(), scale_, count, value_precision_,
                                                  vector_precision_, budget, threads_);
        if (!found) break;
        iterated_ = std::move(*found);
        Eigenpairs pairs{first_values(iterated_.values, count),
                         iterated_.vectors.copy_columns(0, count)};
        if (accept(pairs, pairs.values[0])) return pairs;
    }
    for (; reduce(); reduced_.reset()) {
        Eigenpairs pairs{first_values(values_, count), {}};
        if (value_precision_ == Precision::float32 &&
            beyond_float32(a_, pairs.values, reduced_->float32_norm())) {
            value_precision_ = Precision::float64;
            continue;
        }
        pairs.vectors = reduced_->leading_vectors(count);
        if (accept(pairs, reduced_->float32_norm())) return pairs;
    }
    return {};
}

Eigenpairs SymmetricEigen::leading(Index count) {
    std::optional<Eigenpairs> pairs;
    if (solver_ == Eigensolver::automatic)
        with_team(threads_, [&] { pairs = find_in_our_way(count); });
    return pairs ? std::move(*pairs) : lapack_eigenpairs(a_, count, threads_);
}

void SymmetricEigen::allow_float32_vectors() {
    vector_precision_ = precision_for(order(), Precision::float32);
    if (reduced_ && vector_precision_ == Precision::float32) reduced_->narrow_vectors();
}

PowerSums SymmetricEigen::tail_sums(Index count) {
    const bool iterated = count < iterated_.values.size();
    PowerSums sums = iterated ? estimate_sums_beside(a_, iterated_.vectors, threads_) : PowerSums{};
    const Buffer<double>& known = iterated ? iterated_.values : values();
    for (Index j = count; j < known.size() && known[j] > 0; ++j) {
        sums.squares += known[j] * known[j];
        sums.cubes += known[j] * known[j] * known[j];
    }
    return sums;
}

double eigen_cost(Index order, Index count, Precision allowed) {
    const Precision precision = precision_for(order, allowed);
    const double direct = reduction_cost(order, count, precision),
                 iterated = iteration_cost(order, count, precision);
    return iterated < iteration_share * direct ? iterated : direct;
}

} // namespace prinax
