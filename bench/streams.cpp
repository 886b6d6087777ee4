// A stream and its solve, beside the fit of the same rows in memory. Both keep all components.
#include "data.hpp"

namespace bench {
namespace {

constexpr Index batch_rows = 1000;
constexpr Index collinear_spacing = 16; // one column in this many is the sum of the two before

Matrix<double> well_conditioned(Index p) { return large_matrix(p); }
Matrix<double> ill_conditioned(Index p) { return large_matrix(p, Spectrum::ill_conditioned); }

Matrix<double> collinear(Index p) {
    const Matrix<double> x = large_matrix(p);
    for (Index i = 0; i < x.n; ++i)
        for (Index j = 2; j < p; j += collinear_spacing) x(i, j) = x(i, j - 1) + x(i, j - 2);
    return x;
}

Model fit_streamed(const Matrix<double>& x, Index rows_a_push) {
    const Stream stream = open_stream(x.p);
    for (Index first = 0; first < x.n; first += rows_a_push) {
        const prinax_view batch = x.view(first, std::min(rows_a_push, x.n - first));
        check(prinax_stream_push(stream.get(), &batch, nullptr, 0));
    }
    return solve(stream);
}

void add_stream(const std::string& kind, Matrix<double> (*make)(Index), Index rows_a_push,
                double target = 0) {
    for (const Index p : {64, 200, 512}) {
        const auto prepare = [=] {
            return [=, x = make(p)] {
                return time_beside([&] { return fit_streamed(x, rows_a_push); },
                                   [&] { return fit(x.view(), p); }, target);
            };
        };
        add("stream/" + kind + "/p:" + std::to_string(p), 3, prepare, {.rival = "in memory"});
    }
}

} // namespace

void add_streams() {
    add_stream("rows", well_conditioned, 1, 0.5);
    add_stream("batches", well_conditioned, batch_rows);
    add_stream("ill-conditioned", ill_conditioned, batch_rows);
    add_stream("collinear", collinear, batch_rows);
}

} // namespace bench
