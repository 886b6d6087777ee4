// Many tiny fits from the host's own OpenMP loop, as point-cloud and denoising codes run them.
#include <omp.h>

#include "by_hand.hpp"

namespace bench {
namespace {

struct Batch {
    Index rows;
    Index columns;
    bool planar;
    Index fits; // on each thread, in one repetition
    double target;
};

// Every point lies on z = x / 2 + y / 4 + 1, with no rounding.
void flatten(const Matrix<double>& points) {
    for (Index i = 0; i < points.n; ++i) {
        for (Index j = 0; j < 2; ++j) points(i, j) = std::round(points(i, j) * 0x1p20) / 0x1p20;
        points(i, 2) = points(i, 0) / 2 + points(i, 1) / 4 + 1;
    }
}

struct Timing {
    double seconds_per_fit; // on one thread
    double variance_sum;
};

// Each thread makes its own fitter, which maps a first row to the largest variance from there.
template <class MakeFitter>
Timing time_fits(const Batch& batch, Index starts, const MakeFitter& make_fitter) {
    const Index fits = batch.fits * omp_get_max_threads();
    double sum = 0;
    const double time = seconds([&] {
#pragma omp parallel reduction(+ : sum)
        {
            auto fitter = make_fitter();
#pragma omp for
            for (Index i = 0; i < fits; ++i) sum += fitter(i * batch.rows % starts);
        }
    });
    return {time / static_cast<double>(batch.fits), sum};
}

// A failure leaves NaN, since no exception may leave an OpenMP loop.
auto workspace_fitter(const Matrix<double>& x, Index rows) {
    prinax_workspace* workspace = nullptr;
    prinax_workspace_create(&workspace);
    return [&x, rows, owner = std::shared_ptr<prinax_workspace>(workspace, prinax_workspace_free)](
               Index first) {
        const prinax_view view = x.view(first, rows);
        const prinax_model* model = nullptr;
        if (prinax_workspace_fit(owner.get(), &view, nullptr, &model, nullptr) != PRINAX_OK)
            return std::nan("");
        return *prinax_model_variances(model);
    };
}

auto hand_fitter(const Matrix<double>& x, Index rows) {
    return [&x, rival = ByHand<double>(rows, x.p, x.order, x.p)](Index first) mutable {
        return rival.fit(&x(first, 0), false);
    };
}

Repetition tiny_fits(const Batch& batch) {
    constexpr Index starts = 4099; // a prime, so that successive fits see different rows
    const auto x = random_matrix<double>(starts + batch.rows, batch.columns);
    if (batch.planar) flatten(x);
    return [=] {
        const Timing ours =
            time_fits(batch, starts, [&] { return workspace_fitter(x, batch.rows); });
        const Timing theirs = time_fits(batch, starts, [&] { return hand_fitter(x, batch.rows); });
        require_agreement(ours.variance_sum, theirs.variance_sum);
        return Figures{{"seconds", ours.seconds_per_fit},
                       {"rival_seconds", theirs.seconds_per_fit},
                       {"target", batch.target}};
    };
}

} // namespace

void add_tiny_fits() {
    for (const Batch batch : {Batch{30, 3, false, 10'000, 2}, Batch{30, 3, true, 10'000, 2},
                              Batch{125, 60, false, 100, 1.2}})
        add("tiny/" + std::to_string(batch.rows) + "x" + std::to_string(batch.columns) +
                (batch.planar ? "/planar" : ""),
            15, [=] { return tiny_fits(batch); });
}

} // namespace bench
