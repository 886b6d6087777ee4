// Fits with row weights and with column weights, beside the plain fit.
#include "data.hpp"

namespace bench {
namespace {

constexpr Index top = 10;
constexpr double target = 1 / 1.2;

using SetWeights = prinax_status (*)(prinax_options*, const double*, std::int64_t);

// The weights are so near 1 that the plain fit can vouch for the result. Setting them is timed.
template <class T>
Repetition weighted_fit(const Matrix<T>& x, SetWeights set, Index count) {
    std::vector<double> weights(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = 1 + 1e-3 * std::sin(i);
    return [=] {
        const auto weighted = [&] {
            const Options options = keeping(top);
            check(set(options.get(), weights.data(), count));
            return fit(x.view(), options);
        };
        return time_beside(weighted, [&] { return fit(x.view(), top); }, target);
    };
}

} // namespace

void add_weighted_fits() {
    const auto by_rows = [](const auto& x) {
        return weighted_fit(x, prinax_options_set_row_weights, x.n);
    };
    const auto by_columns = [](const auto& x) {
        return weighted_fit(x, prinax_options_set_column_weights, x.p);
    };
    for (const Index p : {32, 200}) {
        add_large("weights/rows", p, 5, by_rows, {.rival = "plain"});
        add_large("weights/columns", p, 5, by_columns, {.rival = "plain"});
    }
}

} // namespace bench
