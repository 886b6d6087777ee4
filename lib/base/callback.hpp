// The one way into the caller's code.
#pragma once

#include "base/float_environment.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"

namespace prinax {

// The callback may call the library again or change the floating-point mode, and neither reaches
// the call in progress.
template <class Callback, class... Arguments>
auto call_back(Callback callback, Arguments... arguments) {
    const Arena::Pause on_the_heap;
    const Progress silence;
    const LeaveCrew alone;
    const DefaultFloatEnvironment environment;
    return callback(arguments...);
}

} // namespace prinax
