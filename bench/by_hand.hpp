// PCA as a careful programmer writes it over OpenBLAS and LAPACK, with all memory set aside first.
#pragma once

#include <cblas.h>

#include "data.hpp"
#include "linalg/lapack.hpp"

namespace bench {

template <class T, class Single, class Double>
constexpr auto routine(Single single, Double twice) {
    if constexpr (std::is_same_v<T, float>)
        return single;
    else
        return twice;
}

template <class T>
class ByHand {
public:
    // With k < p the eigensolver is syevr, and otherwise syevd.
    ByHand(Index n, Index p, Order order, Index k)
        : n_(static_cast<int>(n)), p_(static_cast<int>(p)), k_(static_cast<int>(k)),
          centred_{n, p, order}, sums_(p), means_(p), covariance_(p * p), values_(p), axes_(p * k),
          work_(2 * p * p + 128 * p), integer_work_(10 * p + 3), support_(2 * p) {}

    // x has the shape and order given above. Returns the largest variance.
    double fit(const T* x, bool threaded) {
        if (centred_.order == Order::fortran)
            centre_columns(x, threaded);
        else if (threaded)
            centre_rows_in_parallel(x);
        else
            centre_rows(x);
        const bool by_rows = centred_.order == Order::c;
        routine<T>(cblas_ssyrk, cblas_dsyrk)(CblasColMajor, CblasLower,
                                             by_rows ? CblasNoTrans : CblasTrans, p_, n_,
                                             T{1} / static_cast<T>(n_ - 1), centred_.data(),
                                             by_rows ? p_ : n_, 0, covariance_.data(), p_);
        if (solve() != 0) throw std::runtime_error("LAPACK's eigensolver failed");
        return values_[k_ - 1];
    }

    // Of the latest fit. The variances rise, and with k = p the axes have replaced the covariance.
    const std::vector<T>& means() const { return means_; }
    const std::vector<T>& variances() const { return values_; }
    const std::vector<T>& axes() const { return k_ == p_ ? covariance_ : axes_; }

private:
    void add_rows(const T* x, Index first, Index last, double* sums) const {
        for (Index i = first; i < last; ++i)
            for (Index j = 0; j < p_; ++j) sums[j] += x[i * p_ + j];
    }

    void subtract_means(const T* x, Index first, Index last) {
        for (Index i = first; i < last; ++i)
            for (Index j = 0; j < p_; ++j) centred_.data()[i * p_ + j] = x[i * p_ + j] - means_[j];
    }

    void finish_means() {
        for (Index j = 0; j < p_; ++j) means_[j] = static_cast<T>(std::exchange(sums_[j], 0) / n_);
    }

    void centre_rows(const T* x) {
        add_rows(x, 0, n_, sums_.data());
        finish_means();
        subtract_means(x, 0, n_);
    }

    void centre_rows_in_parallel(const T* x) {
        constexpr Index block = 1024;
        double* sums = sums_.data();
#pragma omp parallel for reduction(+ : sums[ : p_])
        for (Index i = 0; i < n_; i += block) add_rows(x, i, std::min<Index>(n_, i + block), sums);
        finish_means();
#pragma omp parallel for
        for (Index i = 0; i < n_; i += block) subtract_means(x, i, std::min<Index>(n_, i + block));
    }

    void centre_columns(const T* x, bool threaded) {
#pragma omp parallel for if (threaded)
        for (Index j = 0; j < p_; ++j) {
            const T* const column = x + j * n_;
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for (Index i = 0; i < n_; ++i) sum += column[i];
            const auto mean = static_cast<T>(sum / n_);
            std::transform(column, column + n_, &centred_(0, j), [=](T v) { return v - mean; });
        }
    }

    lapack_int solve() {
        const auto work = static_cast<lapack_int>(work_.size());
        const auto integer_work = static_cast<lapack_int>(integer_work_.size());
        if (k_ == p_)
            return routine<T>(LAPACKE_ssyevd_work, LAPACKE_dsyevd_work)(
                LAPACK_COL_MAJOR, 'V', 'L', p_, covariance_.data(), p_, values_.data(),
                work_.data(), work, integer_work_.data(), integer_work);
        lapack_int found = 0;
        return routine<T>(LAPACKE_ssyevr_work, LAPACKE_dsyevr_work)(
            LAPACK_COL_MAJOR, 'V', 'I', 'L', p_, covariance_.data(), p_, 0, 0, p_ - k_ + 1, p_, 0,
            &found, values_.data(), axes_.data(), p_, support_.data(), work_.data(), work,
            integer_work_.data(), integer_work);
    }

    int n_, p_, k_;
    Matrix<T> centred_;
    std::vector<double> sums_;
    std::vector<T> means_, covariance_, values_, axes_, work_;
    std::vector<lapack_int> integer_work_, support_;
};

} // namespace bench
