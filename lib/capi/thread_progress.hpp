// The progress callback of the calls that take no options.
#pragma once

#include <optional>

#include "base/progress.hpp"

namespace prinax::capi {

// While one lives, the callback that prinax_set_progress gave this thread hears of progress. Calls
// that the callback itself makes do not report to it.
class ThreadProgress {
public:
    ThreadProgress() noexcept;
    ThreadProgress(const ThreadProgress&) = delete;
    ThreadProgress& operator=(const ThreadProgress&) = delete;
    ~ThreadProgress();

private:
    ProgressCallback taken_;
    std::optional<Progress> progress_;
};

} // namespace prinax::capi
