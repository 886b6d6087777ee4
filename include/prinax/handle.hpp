// Owning and saving the C API's handles.
#ifndef PRINAX_HANDLE_HPP
#define PRINAX_HANDLE_HPP

#include <cstddef>
#include <memory>
#include <vector>

#include "error.hpp"

namespace prinax::inline v0 {

namespace detail {

template <class Handle>
using Owner = std::unique_ptr<Handle, void (*)(Handle*)>;

// `make` is a C call that sets a handle.
template <class Handle, class Make>
Owner<Handle> own(void (*release)(Handle*), const Make& make) {
    Handle* handle = nullptr;
    check(make(&handle));
    return {handle, release};
}

template <class Handle, class Size, class Save>
std::vector<std::byte> saved(const Handle* handle, Size size, Save save) {
    std::vector<std::byte> bytes(static_cast<std::size_t>(size(handle)));
    check(save(handle, bytes.data(), std::ssize(bytes)));
    return bytes;
}

} // namespace detail

} // namespace prinax::inline v0

#endif // PRINAX_HANDLE_HPP
