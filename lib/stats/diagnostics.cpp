#include "stats/diagnostics.hpp"

#include <array>
#include <cmath>

#include "kernels/copy.hpp"
#include "kernels/distances.hpp"
#include "kernels/multiply.hpp"
#include "model/model_rows.hpp"

namespace prinax {
namespace {

// Each row's length, at any magnitude.
Buffer<double> lengths(const Operand<double>& z) {
    Matrix rows(z.columns(), z.rows());
    copy(z.transposed(), {rows.view()});
    Buffer<double> result(z.rows());
    for (Index i = 0; i < z.rows(); ++i) {
        const std::span row(rows.column(i), rows.column(i + 1));
        double peak = 0, squares = 0;
        for (const double value : row) peak = std::max(peak, std::abs(value));
        const double unit = normaliser(peak);
        for (const double value : row) squares += (value * unit) * (value * unit);
        result[i] = std::sqrt(squares) / unit;
    }
    return result;
}

// Turns the scores of z into the square roots of its contributions, up to sign.
Matrix roots_of(Share share, const Model& model, const Operand<double>& z, const View& axes,
                Matrix scores) {
    const Affine<double> whitening = model.maps().whitening;
    const auto rescale = [&](const auto& scaled) {
        for (Index j = 0; j < scores.columns(); ++j)
            for (Index i = 0; i < scores.rows(); ++i) scores(i, j) = scaled(scores(i, j), i, j);
        return std::move(scores);
    };
    if (share == Share::rows) {
        const double root = std::sqrt(model.results().divisor());
        return rescale([&](double t, Index, Index j) { return t * whitening.scale[j] / root; });
    }
    if (share == Share::cos2) {
        const Buffer<double> length = lengths(z);
        return rescale([&](double t, Index i, Index) { return length[i] > 0 ? t / length[i] : 0; });
    }
    Matrix roots(z.rows(), z.columns(), 0.0);
    if (share == Share::t2) {
        multiply<double>({scores.view(), whitening}, axes.transposed(), {roots.view()}, 1);
    } else if (axes.columns < model.unmasked_columns()) {
        copy(z, {roots.view()});
        multiply<double>({rescale([](double t, Index, Index) { return -t; }).view()},
                         axes.transposed(), {.view = roots.view(), .add = true}, 1);
    }
    return roots;
}

bool diagnose_rows(const Model& model, const View& x, Index components, const Diagnosis& out,
                   int threads) {
    const bool narrow = is_narrow(x, out.scores) && is_narrow(x, out.t2) && is_narrow(x, out.q);
    const auto task = [&]<class T>(const ModelRows<T>& rows) {
        return measure_distances<T>(rows.z, rows.maps.axes, components == model.unmasked_columns(),
                                    {rows.maps.whitening.scale, model.results().whiten,
                                     rows.part_of(out.scores), rows.part_of(out.t2),
                                     rows.part_of(out.q)},
                                    rows.threads);
    };
    return apply_to_rows(model, x, components, narrow, threads, task);
}

bool write_contributions(const Model& model, const View& x, Index components, Share share,
                         const MutableView& out, int threads) {
    const auto task = [&](const ModelRows<double>& rows) {
        const Index chunk = rows_per_chunk(rows.z.rows(), 2 * x.columns, 1);
        return all_chunks(rows.z.rows(), chunk, rows.threads, [&](Index first, Index count) {
            const Operand<double> z = rows.z.row_range(first, count);
            Matrix scores(count, components);
            if (!multiply<double>(z, rows.maps.axes, {scores.view()}, 1)) return false;
            Matrix parts = roots_of(share, model, z, rows.maps.axes, std::move(scores));
            for (Index e = 0; e < count * parts.columns(); ++e) parts.data()[e] *= parts.data()[e];
            return copy({parts.view()}, {rows.part_of(out).row_range(first, count)});
        });
    };
    return apply_to_rows(model, x, components, false, threads, task);
}

} // namespace

void diagnose(const Model& model, Data& x, Index components, const Diagnosis& out) {
    const bool all_float64 =
        std::ranges::all_of(std::array{out.scores, out.t2, out.q},
                            [](const View& v) { return v.type == Type::float64; });
    const auto write = [&](const View& block, Range rows) {
        const auto part = [&](const MutableView& v) { return v.row_range(rows.first, rows.count); };
        return diagnose_rows(model, block, components,
                             {part(out.scores), part(out.t2), part(out.q)}, x.threads());
    };
    write_by_blocks(model, x, "the diagnostics",
                    {.type = all_float64 ? Type::float64 : Type::float32}, write);
}

void contributions(const Model& model, Data& x, Index components, Share share,
                   const MutableView& out) {
    write_by_blocks(model, x, "contributions", out, [&](const View& block, Range rows) {
        return write_contributions(model, block, components, share,
                                   out.row_range(rows.first, rows.count), x.threads());
    });
}

} // namespace prinax
