#include "capi/status.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdio>
#include <string_view>

#include "base/parallel.hpp"
#include "kernels/kernel_set.hpp"
#include "linalg/lapack_check.hpp"

namespace prinax::capi {
namespace {

static_assert(static_cast<int>(Fault::argument) == PRINAX_ERROR_ARGUMENT &&
              static_cast<int>(Fault::data) == PRINAX_ERROR_DATA &&
              static_cast<int>(Fault::memory) == PRINAX_ERROR_MEMORY &&
              static_cast<int>(Fault::solver) == PRINAX_ERROR_SOLVER &&
              static_cast<int>(Fault::environment) == PRINAX_ERROR_ENVIRONMENT &&
              static_cast<int>(Fault::io) == PRINAX_ERROR_IO &&
              static_cast<int>(Fault::format) == PRINAX_ERROR_FORMAT &&
              static_cast<int>(Fault::internal) == PRINAX_ERROR_INTERNAL &&
              static_cast<int>(Fault::cancelled) == PRINAX_ERROR_CANCELLED);

static_assert(static_cast<int>(Reason::newer_format) == PRINAX_REASON_NEWER_FORMAT &&
              sizeof(ErrorFields) == sizeof(prinax_error_fields) &&
              offsetof(ErrorFields, argument) == offsetof(prinax_error_fields, argument));

// A Report has no destructor, which would have to run when a thread ends, perhaps after dlclose.
thread_local Report last_error;

} // namespace

void clear_last_error() noexcept {
    last_error.from_zero[0] = last_error.from_one[0] = 0;
    last_error.fields = {};
}

prinax_status report_exception() noexcept {
    last_error = report_of_exception();
    return static_cast<prinax_status>(last_error.fault);
}

} // namespace prinax::capi

using namespace prinax;
using namespace prinax::capi;

const char* prinax_last_error() { return last_error.from_zero; }
const char* prinax_last_error_one_based() { return last_error.from_one; }

const prinax_error_fields* prinax_last_error_fields() {
    return reinterpret_cast<const prinax_error_fields*>(&last_error.fields);
}

void prinax_last_error_reworded(const char* argument, const char* advice, char* text,
                                int64_t size) {
    if (!text || size < 1) return;
    const std::string_view sentence = last_error.from_one;
    std::size_t read = 0, written = 0;
    const auto append = [&](std::string_view words) {
        written += words.copy(text + written, static_cast<std::size_t>(size) - 1 - written);
    };
    const auto replace = [&](Report::Extent old, const char* words) {
        const auto start = static_cast<std::size_t>(old.start),
                   end = start + static_cast<std::size_t>(old.length);
        if (!words || old.length == 0 || start < read || end > sentence.size()) return;
        append(sentence.substr(read, start - read));
        append(words);
        read = end;
    };
    replace(last_error.argument, argument);
    replace(last_error.advice, advice);
    append(sentence.substr(read));
    text[written] = 0;
}

void prinax_set_last_error_fields(const prinax_error_fields* fields) {
    last_error.fields = fields ? std::bit_cast<ErrorFields>(*fields) : ErrorFields{};
    last_error.fields.argument[sizeof last_error.fields.argument - 1] = 0;
}

void prinax_set_last_error(const char* sentence) {
    Report copy{}; // `sentence` may point into last_error
    std::snprintf(copy.from_zero, sizeof copy.from_zero, "%s", sentence ? sentence : "");
    std::ranges::copy(copy.from_zero, copy.from_one);
    last_error = copy;
}

#define PRINAX_TEXT(number) #number
#define PRINAX_DOTTED(major, minor, patch)                                                         \
    PRINAX_TEXT(major) "." PRINAX_TEXT(minor) "." PRINAX_TEXT(patch)

const char* prinax_version() {
    return PRINAX_DOTTED(PRINAX_VERSION_MAJOR, PRINAX_VERSION_MINOR, PRINAX_VERSION_PATCH);
}

prinax_status prinax_kernel_set(const char** name) {
    return guarded([&] { required(name, "name") = active_kernel_set().name; });
}

const char* prinax_blas() { return describe_blas(); }

int32_t prinax_default_threads() { return available_threads(0); }
