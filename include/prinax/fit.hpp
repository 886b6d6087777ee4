// Fitting data that can be read more than once.
#ifndef PRINAX_FIT_HPP
#define PRINAX_FIT_HPP

#include <optional>
#include <span>

#include "model.hpp"

namespace prinax::inline v0 {

// Fits x, and writes its scores if asked.
inline Model fit(const Input& x, const Options& options = {},
                 const std::optional<Output>& scores = std::nullopt) {
    return Model::made_by([&](prinax_model** model) {
        return prinax_fit(x.c_view(), detail::to_c(options).get(), model, detail::to_c(scores));
    });
}

// Fits from the covariance or correlation matrix of this many rows. Empty `means` stand for zeros.
inline Model fit_covariance(const View& covariance, std::span<const double> means, Index rows,
                            const Options& options = {}) {
    return Model::made_by([&](prinax_model** model) {
        return prinax_fit_covariance(covariance.c_view(),
                                     detail::one_each(means, covariance.columns(), "means"), rows,
                                     detail::to_c(options).get(), model);
    });
}

// The p x p covariance matrix of x; with scaling, its correlation matrix.
inline void covariance_into(const Input& x, const Output& covariance, const Options& options = {}) {
    detail::check(prinax_covariance(x.c_view(), detail::to_c(options).get(), covariance.c_view()));
}

template <Real T = double>
Matrix<T> covariance(const Input& x, const Options& options = {}) {
    return detail::written<T>(x.columns(), x.columns(),
                              [&](auto out) { covariance_into(x, out, options); });
}

// Options and memory that many small fits reuse, on the calling thread alone.
class Workspace {
public:
    explicit Workspace(const Options& options = {}) : options_(options) {}

    // The next fit replaces the model. Copy it to keep it.
    const Model& fit(const Input& x, const std::optional<Output>& scores = std::nullopt) {
        const prinax_model* model = nullptr;
        detail::check(prinax_workspace_fit(memory_.get(), x.c_view(), options_.get(), &model,
                                           detail::to_c(scores)));
        latest_.handle_ = {const_cast<prinax_model*>(model), [](prinax_model*) {}}; // borrowed
        return latest_;
    }

private:
    detail::OptionsHandle options_;
    detail::Owner<prinax_workspace> memory_ =
        detail::own(prinax_workspace_free, prinax_workspace_create);
    Model latest_;
};

} // namespace prinax::inline v0

#endif // PRINAX_FIT_HPP
