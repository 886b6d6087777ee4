#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "io/file.hpp"
#include "io/model_format.hpp"

using namespace prinax;
using namespace prinax::capi;

prinax_status prinax_model_save(const prinax_model* model, const char* path) {
    return guarded([&] {
        const Results& results = required(model, "model").model.results();
        replace_file(&required(path, "path"),
                     [&](ByteSink sink) { save(results, std::move(sink)); });
    });
}

prinax_status prinax_model_load(const char* path, prinax_model** model) {
    return guarded([&] {
        auto& result = required(model, "model");
        result = new prinax_model(Model(load_results(open_file(&required(path, "path")))));
    });
}

int64_t prinax_model_saved_size(const prinax_model* model) {
    return model ? saved_size(model->model.results()) : 0;
}

prinax_status prinax_model_save_buffer(const prinax_model* model, void* buffer, int64_t size) {
    return guarded([&] {
        const Results& results = required(model, "model").model.results();
        std::uint8_t* next = &required(static_cast<std::uint8_t*>(buffer), "buffer");
        if (size < saved_size(results))
            fail(Fault::argument, "size is ", size, ", but the model takes ", saved_size(results),
                 " bytes");
        save(results, [&](std::span<const std::uint8_t> bytes) {
            next = std::ranges::copy(bytes, next).out;
        });
    });
}

prinax_status prinax_model_load_buffer(const void* buffer, int64_t size, prinax_model** model) {
    return guarded([&] {
        auto& result = required(model, "model");
        const auto* const start = static_cast<const std::uint8_t*>(buffer);
        if (size < 0) fail(Fault::argument, "size is ", size, ", but cannot be negative");
        if (size > 0) required(start, "buffer");
        const auto read = [&](Index offset, std::span<std::uint8_t> bytes) {
            std::copy_n(start + offset, bytes.size(), bytes.begin());
        };
        result = new prinax_model(Model(load_results({"the buffer", size, read})));
    });
}
