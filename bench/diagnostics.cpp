// T-squared with Q, beside the transform of the same rows. It may take 2.5 times as long.
#include "data.hpp"

namespace bench {
namespace {

constexpr Index bytes = 100'000'000;
constexpr Index fitted_rows = 2000;

template <class T>
Repetition diagnostics(Index p, Index k, Order order) {
    const auto x = random_matrix<T>(bytes / (p * static_cast<Index>(sizeof(T))), p, order);
    return [=, model = fit(x.view(0, fitted_rows), k), scores = Matrix<T>{x.n, k, order},
            t2 = Matrix<T>{x.n, 1}, q = Matrix<T>{x.n, 1}] {
        const prinax_view rows = x.view(), scores_view = scores.view(), t2_view = t2.view(),
                          q_view = q.view();
        const double time = seconds(
            [&] { check(prinax_diagnose(model.get(), &rows, nullptr, &t2_view, &q_view, 0, 0)); });
        const double transform_time = seconds([&] {
            check(prinax_transform(model.get(), &rows, &scores_view, 0, PRINAX_WHITEN_NO, 0));
        });
        double squares = 0;
        for (Index j = 0; j < k; ++j)
            squares +=
                scores(x.n - 1, j) * scores(x.n - 1, j) / prinax_model_variances(model.get())[j];
        require_agreement(t2(x.n - 1, 0), squares);
        return Figures{{"seconds", time}, {"rival_seconds", transform_time}, {"target", 1 / 2.5}};
    };
}

} // namespace

void add_diagnostics() {
    const auto add_type = []<class T>(T) {
        for (const auto& [p, k] : {std::pair<Index, Index>{8, 2}, {52, 10}, {768, 2}, {768, 128}})
            for (const Order order : {Order::c, Order::fortran})
                add(std::string("t2+q/") + type_name<T> + (order == Order::c ? "/C/" : "/F/") +
                        std::to_string(p) + "to" + std::to_string(k),
                    7, [p = p, k = k, order] { return diagnostics<T>(p, k, order); },
                    {.rival = "transform"});
    };
    add_type(double{});
    add_type(float{});
}

} // namespace bench
