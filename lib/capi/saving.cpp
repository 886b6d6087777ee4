#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "io/file.hpp"
#include "io/model_format.hpp"
#include "io/stream_format.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

Index saved_size(const prinax_model& handle) { return saved_size(handle.model.results()); }

Index saved_size(const prinax_stream& handle) {
    return std::visit([](const auto& open) { return saved_size(open.state()); }, handle.stream);
}

void save(const prinax_model& handle, ByteSink sink) {
    save(handle.model.results(), std::move(sink));
}

void save(const prinax_stream& handle, ByteSink sink) {
    std::visit([&](const auto& open) { save(open.state(), std::move(sink)); }, handle.stream);
}

// How each kind of handle is stored.
template <class Handle>
struct Stored;

template <>
struct Stored<prinax_model> {
    static constexpr const char* name = "model";
    static prinax_model* load(const ByteSource& source) {
        return new prinax_model(Model(load_results(source)));
    }
};

template <>
struct Stored<prinax_stream> {
    static constexpr const char* name = "stream";
    static prinax_stream* load(const ByteSource& source) {
        return new prinax_stream(load_stream(source));
    }
};

template <class Handle>
const Handle& checked(const Handle* handle) {
    return required(handle, Stored<Handle>::name);
}

template <class Handle>
prinax_status save_file(const Handle* handle, const char* path) {
    return guarded([&] {
        const Handle& stored = checked(handle);
        replace_file(&required(path, "path"),
                     [&](ByteSink sink) { save(stored, std::move(sink)); });
    });
}

template <class Handle>
prinax_status load_file(const char* path, Handle** handle) {
    return guarded([&] {
        auto& result = required(handle, Stored<Handle>::name);
        result = Stored<Handle>::load(open_file(&required(path, "path")));
    });
}

template <class Handle>
prinax_status save_buffer(const Handle* handle, void* buffer, Index size) {
    return guarded([&] {
        const Handle& stored = checked(handle);
        std::uint8_t* next = &required(static_cast<std::uint8_t*>(buffer), "buffer");
        if (size < saved_size(stored))
            fail(Fault::argument, Reason::out_of_range, Argument("size"), " is ", size,
                 ", but the ", Stored<Handle>::name, " takes ", saved_size(stored), " bytes");
        save(stored, [&](std::span<const std::uint8_t> bytes) {
            next = std::ranges::copy(bytes, next).out;
        });
    });
}

template <class Handle>
prinax_status load_buffer(const void* buffer, Index size, Handle** handle) {
    return guarded([&] {
        auto& result = required(handle, Stored<Handle>::name);
        const auto* const start = static_cast<const std::uint8_t*>(buffer);
        if (size < 0)
            fail(Fault::argument, Reason::out_of_range, Argument("size"), " is ", size,
                 ", but cannot be negative");
        if (size > 0) required(start, "buffer");
        const auto read = [&](Index offset, std::span<std::uint8_t> bytes) {
            std::copy_n(start + offset, bytes.size(), bytes.begin());
        };
        result = Stored<Handle>::load({"the buffer", size, read});
    });
}

} // namespace

prinax_status prinax_model_save(const prinax_model* model, const char* path) {
    return save_file(model, path);
}

prinax_status prinax_model_load(const char* path, prinax_model** model) {
    return load_file(path, model);
}

int64_t prinax_model_saved_size(const prinax_model* model) {
    return model ? saved_size(checked(model)) : 0;
}

prinax_status prinax_model_save_buffer(const prinax_model* model, void* buffer, int64_t size) {
    return save_buffer(model, buffer, size);
}

prinax_status prinax_model_load_buffer(const void* buffer, int64_t size, prinax_model** model) {
    return load_buffer(buffer, size, model);
}

prinax_status prinax_stream_save(const prinax_stream* stream, const char* path) {
    return save_file(stream, path);
}

prinax_status prinax_stream_load(const char* path, prinax_stream** stream) {
    return load_file(path, stream);
}

int64_t prinax_stream_saved_size(const prinax_stream* stream) {
    return stream ? saved_size(checked(stream)) : 0;
}

prinax_status prinax_stream_save_buffer(const prinax_stream* stream, void* buffer, int64_t size) {
    return save_buffer(stream, buffer, size);
}

prinax_status prinax_stream_load_buffer(const void* buffer, int64_t size, prinax_stream** stream) {
    return load_buffer(buffer, size, stream);
}
