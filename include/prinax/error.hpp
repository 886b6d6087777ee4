// Status codes as exceptions, and the way of exceptions around the C calls.
#ifndef PRINAX_ERROR_HPP
#define PRINAX_ERROR_HPP

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <utility>

#include "../prinax.h"

// The inline namespace keeps these names apart from the static library's own at link time.
namespace prinax::inline v0 {

enum class Status : std::uint8_t {
    argument = PRINAX_ERROR_ARGUMENT,
    data = PRINAX_ERROR_DATA,
    memory = PRINAX_ERROR_MEMORY,
    solver = PRINAX_ERROR_SOLVER,
    environment = PRINAX_ERROR_ENVIRONMENT,
    io = PRINAX_ERROR_IO,
    format = PRINAX_ERROR_FORMAT,
    internal = PRINAX_ERROR_INTERNAL,
    cancelled = PRINAX_ERROR_CANCELLED
};

class Error : public std::runtime_error {
public:
    Error(Status status, const std::string& sentence) : runtime_error(sentence), status_(status) {}
    Status status() const noexcept { return status_; }

private:
    Status status_;
};

namespace detail {

// What a callback threw, on its way to the C++ caller. Callbacks run on the caller's thread.
inline thread_local std::exception_ptr carried;

// Runs a callback, which says whether to go on, and answers the library for it.
template <class Callback>
std::int32_t shielded(const Callback& callback) noexcept {
    try {
        return callback() ? 0 : 1;
    } catch (...) {
        carried = std::current_exception();
        return 1;
    }
}

inline void check(prinax_status status) {
    if (status == PRINAX_OK) return;
    if (carried) std::rethrow_exception(std::exchange(carried, nullptr));
    throw Error(static_cast<Status>(status), prinax_last_error());
}

inline const char* c_string(const std::string& text, const char* name) {
    if (text.find('\0') != std::string::npos)
        throw Error(Status::argument, std::string(name) + " holds a NUL character");
    return text.c_str();
}

} // namespace detail

} // namespace prinax::inline v0

#endif // PRINAX_ERROR_HPP
