// Any bytes are either refused, or a model or a stream that can be used and saved again.
#include <prinax.h>
#include <zlib.h>

#include <cstdint>
#include <cstdlib>
#include <vector>

namespace {

using Bytes = std::vector<std::uint8_t>;

void require(bool holds) {
    if (!holds) std::abort();
}

void require_no_fault(prinax_status status) { require(status != PRINAX_ERROR_INTERNAL); }

// With the length and the checksum right, the fields themselves are judged.
void seal(Bytes& bytes) {
    const auto put = [&](std::size_t offset, int width, std::uint64_t value) {
        for (int i = 0; i < width; ++i)
            bytes[offset + i] = static_cast<std::uint8_t>(value >> 8 * i);
    };
    put(16, 8, bytes.size());
    put(bytes.size() - 4, 4, crc32_z(0, bytes.data(), bytes.size() - 4));
}

struct Ones {
    Ones(std::int64_t rows, std::int64_t columns) : values(rows * columns, 1) {
        prinax_view_output(&view, values.data(), PRINAX_FLOAT64, rows, columns, columns, 1);
    }
    std::vector<double> values;
    prinax_view view{};
};

void use(prinax_model* model) {
    const std::int64_t p = prinax_model_columns(model), k = prinax_model_components(model);
    const Ones x(5, p), scores(5, k), t2(5, 1), q(5, 1), rows(5, p);
    double limit = 0;
    require_no_fault(prinax_transform(model, &x.view, &scores.view, 0, PRINAX_WHITEN_YES, 1));
    require_no_fault(prinax_diagnose(model, &x.view, nullptr, &t2.view, &q.view, 0, 1));
    require_no_fault(prinax_inverse_transform(model, &scores.view, &rows.view, 0, 0, 1));
    require_no_fault(prinax_log_likelihood(model, &x.view, &q.view, 1));
    require_no_fault(prinax_model_t2_limit(model, 0.99, 0, &limit));
    require_no_fault(prinax_model_q_limit(model, 0.99, 0, &limit));

    Bytes bytes(prinax_model_saved_size(model));
    prinax_model* again = nullptr;
    require(prinax_model_save_buffer(model, bytes.data(), std::ssize(bytes)) == PRINAX_OK);
    require(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &again) == PRINAX_OK);
    prinax_model_free(again);
    prinax_model_free(model);
}

void use(prinax_stream* stream) {
    const Ones x(2, prinax_stream_columns(stream));
    prinax_model* model = nullptr;
    require_no_fault(prinax_stream_push(stream, &x.view, nullptr, 1));
    require_no_fault(prinax_stream_merge(stream, stream, 1));
    require_no_fault(prinax_stream_solve(stream, nullptr, &model));
    prinax_model_free(model);
    prinax_stream_free(stream);
}

void load(const Bytes& bytes) {
    prinax_model* model = nullptr;
    prinax_stream* stream = nullptr;
    require_no_fault(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &model));
    require_no_fault(prinax_stream_load_buffer(bytes.data(), std::ssize(bytes), &stream));
    if (model) use(model);
    // An empty stream is a few bytes, however much memory its first rows will take.
    if (stream && prinax_stream_columns(stream) <= 64)
        use(stream);
    else
        prinax_stream_free(stream);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Bytes bytes(data, data + size);
    load(bytes);
    if (size < 28) return 0;
    seal(bytes);
    load(bytes);
    return 0;
}
