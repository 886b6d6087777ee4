// How the command gives up: with a sentence for standard error.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>

namespace cli {

struct Failure : std::runtime_error {
    using runtime_error::runtime_error;
};

// A fault in a file's contents. Readers leave the file's name to blaming().
struct BadInput : Failure {
    using Failure::Failure;
};

template <class... Parts>
[[noreturn]] void fail(fmt::format_string<const Parts&...> sentence, const Parts&... parts) {
    throw Failure(fmt::format(sentence, parts...));
}

template <class... Parts>
[[noreturn]] void reject(fmt::format_string<const Parts&...> sentence, const Parts&... parts) {
    throw BadInput(fmt::format(sentence, parts...));
}

template <class Work>
auto blaming(std::string_view file, const Work& work) {
    try {
        return work();
    } catch (const BadInput& fault) {
        fail("{}: {}", file, fault.what());
    }
}

} // namespace cli
