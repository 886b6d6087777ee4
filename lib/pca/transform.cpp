#include "pca/transform.hpp"

#include "base/error.hpp"
#include "kernels/multiply.hpp"
#include "pca/dense_source.hpp"

namespace prinax {
namespace {

// Tries float32 arithmetic if the model, the input and the output are no wider. Returns whether
// that gave finite results.
template <class Apply>
bool done_in_float32(const Model& model, const View& input, const View& output,
                     const Apply& apply) {
    if (!is_short_float(input.type) || output.type != Type::float32) return false;
    const std::optional<Maps<float>> maps = model.float_maps();
    return maps && apply(*maps);
}

// Clean data pay for no check: a bad element shows in the results, and only then is it looked for.
template <class AnySource>
[[noreturn]] void blame(AnySource&& input, const char* input_name, const char* output_name,
                        const View& output) {
    input.require_finite(input_name);
    fail_output_overflow(output_name, output);
}

} // namespace

void fail_output_overflow(const char* name, const View& output) {
    fail(Fault::data, "a value of ", name, " overflows ",
         output.type == Type::float32 ? "float32" : "float64");
}

Index rows_per_chunk(Index rows, Index columns, int threads) {
    constexpr Index elements_per_thread = 1 << 17;
    return std::min(rows, std::max<Index>(1, threads * elements_per_thread / columns));
}

void transform(const Model& model, Source& x, const MutableView& scores, bool whiten) {
    const auto axes = [&](const auto& maps) { return maps.axes.column_range(0, scores.columns); };
    const auto out = [&]<class T>(const Maps<T>& maps) {
        return Destination<T>{scores, whiten ? maps.whitening : Affine<T>{}};
    };
    if (const std::optional<View> dense = x.dense()) {
        const auto apply = [&](const Maps<float>& maps) {
            return multiply<float>({*dense, maps.to_model}, axes(maps), out(maps), x.threads());
        };
        if (done_in_float32(model, *dense, scores, apply)) return;
    }
    const Maps<double> maps = model.maps();
    if (!x.multiply(maps.to_model, model.results().column_variances.data(), Side::columns,
                    axes(maps), out(maps)))
        blame(x, "x", "scores", scores);
}

void inverse_transform(const Model& model, const View& scores, const MutableView& x, bool whitened,
                       int threads) {
    const auto apply = [&]<class T>(const Maps<T>& maps) {
        return multiply<T>({scores, whitened ? maps.colouring : Affine<T>{}},
                           maps.axes.column_range(0, scores.columns).transposed(),
                           {x, maps.to_data}, threads);
    };
    if (!done_in_float32(model, scores, x, apply) && !apply(model.maps()))
        blame(DenseSource(scores, 1), "scores", "x", x);
}

void project(const Model& model, const View& x, const MutableView& projection, Index components,
             int threads) {
    const auto apply = [&]<class T>(const Maps<T>& maps) {
        const View axes = maps.axes.column_range(0, components);
        const Index chunk = rows_per_chunk(x.rows, components, threads);
        Buffer<T> buffer(chunk * components);
        for (Index first = 0; first < x.rows; first += chunk) {
            const Index rows = std::min(chunk, x.rows - first);
            const MutableView scores = view_of(buffer.data(), rows, components, 1, rows);
            if (!multiply<T>({x.row_range(first, rows), maps.to_model}, axes, {scores}, threads) ||
                !multiply<T>({scores}, axes.transposed(),
                             {projection.row_range(first, rows), maps.to_data}, threads))
                return false;
        }
        return true;
    };
    if (!done_in_float32(model, x, projection, apply) && !apply(model.maps()))
        blame(DenseSource(x, 1), "x", "projection", projection);
}

} // namespace prinax
