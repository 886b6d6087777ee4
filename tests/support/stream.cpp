#include "support/stream.hpp"

#include <bit>
#include <cstring>

namespace tests {

Stream make_stream(Size columns, const Settings& settings) {
    prinax_stream* stream = nullptr;
    const Options options = make_options({.column_weights = settings.column_weights});
    require_ok(prinax_stream_create(columns, options.get(), &stream));
    return Stream(stream);
}

Options bounded_options(Size max_rank, Settings settings, bool keep_scores) {
    settings.row_weights.clear();
    Options options = make_options(settings);
    require_ok(prinax_options_set_max_rank(options.get(), max_rank));
    require_ok(prinax_options_set_keep_scores(options.get(), keep_scores));
    return options;
}

Stream make_bounded_stream(Size columns, Size max_rank, const Settings& settings,
                           bool keep_scores) {
    prinax_stream* stream = nullptr;
    require_ok(prinax_stream_create(columns, bounded_options(max_rank, settings, keep_scores).get(),
                                    &stream));
    return Stream(stream);
}

Matrix stream_scores(const prinax_model* model) {
    const Size k = prinax_model_components(model);
    const double* const scores = prinax_model_stream_scores(model);
    return tabulate(scores ? prinax_model_rows(model) : 0, k,
                    [&](Size i, Size j) { return scores[i * k + j]; });
}

void push(const Stream& stream, const prinax_view* x, const double* weights, int threads) {
    require_ok(prinax_stream_push(stream.get(), x, weights, threads));
}

void push_rows(const Stream& stream, const Array& x, Size first, Size count,
               const Settings& settings) {
    View rows = input(x);
    rows.rows = count;
    if (count > 0) rows.data = x.data() + first * x.row_stride() * bytes_in(x.type());
    const std::vector<double>& weights = settings.row_weights;
    push(stream, rows, weights.empty() ? nullptr : weights.data() + first, settings.threads);
}

void push_repeatedly(const Stream& stream, const Array& x, Size first, Size count, Size repeats,
                     Size at_once, const Settings& settings) {
    if (at_once == 1 || count == 0) {
        for (Size done = 0; done < repeats; done += at_once)
            push_rows(stream, x, first, count, settings);
        return;
    }
    const Array rows(tabulate(count, x.columns(), [&](Size i, Size j) { return x(first + i, j); }),
                     x.type());
    Array batch(count * at_once, x.columns(), x.type());
    const Size bytes = count * x.columns() * bytes_in(x.type());
    std::vector<double> weights;
    for (Size copy = 0; copy < at_once; ++copy) {
        std::memcpy(batch.data() + copy * bytes, rows.data(), bytes);
        if (const double* const all = settings.row_weights.data())
            weights.insert(weights.end(), all + first, all + first + count);
    }
    for (Size done = 0; done < repeats; done += at_once)
        push(stream, input(batch), weights.data(), settings.threads);
}

Size repeats_for(const Matrix& x, double lots) {
    const double copies = lots * elements_held_back / static_cast<double>(x.rows() * x.columns());
    return static_cast<Size>(std::bit_ceil(static_cast<std::size_t>(copies) + 1));
}

Stream streamed(const Array& x, Size batch, const Settings& settings) {
    Stream stream = make_stream(x.columns(), settings);
    for (Size first = 0; first < x.rows(); first += batch)
        push_rows(stream, x, first, std::min(batch, x.rows() - first), settings);
    return stream;
}

void merge(const Stream& stream, const Stream& other, int threads) {
    require_ok(prinax_stream_merge(stream.get(), other.get(), threads));
}

Model solve(const Stream& stream, Settings settings) {
    settings.row_weights.clear();
    prinax_model* model = nullptr;
    require_ok(prinax_stream_solve(stream.get(), make_options(settings).get(), &model));
    return Model(model);
}

Bytes saved(const prinax_stream* stream) {
    Bytes bytes(prinax_stream_saved_size(stream));
    require_ok(prinax_stream_save_buffer(stream, bytes.data(), std::ssize(bytes)));
    return bytes;
}

Stream resumed(const Bytes& bytes) {
    prinax_stream* stream = nullptr;
    require_ok(prinax_stream_load_buffer(bytes.data(), std::ssize(bytes), &stream));
    return Stream(stream);
}

} // namespace tests
