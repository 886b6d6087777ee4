// The one place where exceptions become status codes.
#pragma once

#include <prinax.h>

#include "base/error.hpp"
#include "base/float_environment.hpp"

namespace prinax::capi {

void clear_last_error() noexcept;

// Records the exception being handled.
prinax_status report_exception() noexcept;

// Runs the body of a fallible C function in the default floating-point mode, and returns its
// status.
template <class Body>
prinax_status guarded(const Body& body) noexcept {
    const DefaultFloatEnvironment environment;
    try {
        body();
        clear_last_error();
        return PRINAX_OK;
    } catch (...) {
        return report_exception();
    }
}

template <class T>
T& required(T* pointer, Argument name) {
    if (!pointer) fail(Fault::argument, Reason::null_pointer, name, " is null");
    return *pointer;
}

} // namespace prinax::capi
