// The fused covariance, to be set against the machine's limits.
#include "data.hpp"

namespace bench {
namespace {

template <class T>
Repetition covariance(const Matrix<T>& x) {
    return [x, result = Matrix<T>{x.p, x.p}] {
        const prinax_view input = x.view();
        const prinax_view output = result.view();
        const double time = seconds([&] { check(prinax_covariance(&input, nullptr, &output)); });
        const auto elements = static_cast<double>(x.n * x.p);
        return Figures{{"seconds", time},
                       {"bytes", elements * sizeof(T)},
                       {"flops", elements * static_cast<double>(x.p + 1)},
                       {"target", x.p < 512 ? 0.6 : 0.8}};
    };
}

} // namespace

void add_covariances() {
    for (const Index p : {8, 32, 128, 512, 2000})
        add_large("covariance", p, p < 512 ? 15 : 5, [](const auto& x) { return covariance(x); });
}

} // namespace bench
