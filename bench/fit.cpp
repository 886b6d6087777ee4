// The whole fit of the top components: its time beside the same by hand, and its memory.
#include <omp.h>

#include "by_hand.hpp"
#include "peak_memory.hpp"

namespace bench {
namespace {

constexpr Index top = 10;

template <class T>
Repetition fit_beside_by_hand(const Matrix<T>& x) {
    const Index k = std::min(top, x.p);
    return [x, k, rival = ByHand<T>(x.n, x.p, x.order, k)]() mutable {
        double ours = 0;
        double theirs = 0;
        const double time =
            seconds([&] { ours = *prinax_model_variances(fit(x.view(), k).get()); });
        const double rival_time = seconds([&] { theirs = rival.fit(x.data(), true); });
        require_agreement(ours, theirs);
        return Figures{{"seconds", time}, {"rival_seconds", rival_time}, {"target", 1.5}};
    };
}

// 6 m^2 doubles, the axes, a few vectors of length p, and 16 MiB a thread.
double promised_bytes(Index p, Index k) {
    constexpr Index vectors = 8;
    return static_cast<double>((6 * p + k + vectors) * p * Index{sizeof(double)} +
                               omp_get_max_threads() * (Index{16} << 20));
}

template <class T>
Repetition fit_memory(const Matrix<T>& x) {
    return [x, k = std::min(top, x.p)] {
        const PeakMemory memory;
        const double time = seconds([&] { fit(x.view(), k); });
        return Figures{{"seconds", time},
                       {"peak_bytes", memory.bytes()},
                       {"promised_bytes", promised_bytes(x.p, k)}};
    };
}

} // namespace

void add_fits() {
    for (const Index p : {8, 32, 128, 512})
        add_large("fit", p, 5, [](const auto& x) { return fit_beside_by_hand(x); });
    for (const Index p : {8, 128, 2000})
        add_large("memory", p, 1, [](const auto& x) { return fit_memory(x); });
}

} // namespace bench
