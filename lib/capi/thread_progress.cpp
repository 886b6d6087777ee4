#include "capi/thread_progress.hpp"

#include <prinax.h>

#include <utility>

namespace prinax::capi {
namespace {

thread_local ProgressCallback thread_callback;

} // namespace

ThreadProgress::ThreadProgress() noexcept : taken_(std::exchange(thread_callback, {})) {
    if (taken_.report) progress_.emplace(taken_);
}

ThreadProgress::~ThreadProgress() {
    if (taken_.report) thread_callback = taken_;
}

} // namespace prinax::capi

void prinax_set_progress(prinax_progress report, void* context) {
    prinax::capi::thread_callback = {report, context};
}
