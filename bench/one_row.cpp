// The scores of one row at a time, as a search service needs them, beside subtract + gemv.
#include <cblas.h>

#include "data.hpp"

namespace bench {
namespace {

constexpr int p = 768;
constexpr int k = 128;
constexpr Index rows = 2000;

// Returns the time for one row.
template <class Transform>
double time_rows(const Transform& transform) {
    const double time = seconds([&] {
        for (Index i = 0; i < rows; ++i) transform(i);
    });
    return time / rows;
}

Repetition one_row() {
    const auto x = random_matrix<float>(rows, p);
    const auto model = fit(x.view(), k);
    const Matrix<float> axes{k, p};
    const Matrix<float> means{1, p};
    std::copy_n(prinax_model_axes(model.get()), k * p, axes.data());
    std::copy_n(prinax_model_means(model.get()), p, means.data());
    return [=, centred = Matrix<float>{1, p}, scores = Matrix<float>{2, k}] {
        const prinax_view output = scores.view(0, 1);
        const double time = time_rows([&](Index i) {
            const prinax_view row = x.view(i, 1);
            check(prinax_transform(model.get(), &row, &output, 0, PRINAX_WHITEN_NO, 0));
        });
        const double rival_time = time_rows([&](Index i) {
            std::transform(&x(i, 0), &x(i, 0) + p, means.data(), centred.data(), std::minus());
            cblas_sgemv(CblasRowMajor, CblasNoTrans, k, p, 1, axes.data(), p, centred.data(), 1, 0,
                        &scores(1, 0), 1);
        });
        require_agreement(scores(0, 0), scores(1, 0));
        return Figures{{"seconds", time}, {"rival_seconds", rival_time}, {"target", 1}};
    };
}

} // namespace

void add_one_row_transform() {
    add("one-row/" + std::to_string(p) + "to" + std::to_string(k) + "/float32", 15, one_row);
}

} // namespace bench
