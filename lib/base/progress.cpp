#include "base/progress.hpp"

#include <algorithm>
#include <utility>

#include "base/callback.hpp"
#include "base/error.hpp"

namespace prinax {
namespace {

thread_local Progress* current = nullptr;

} // namespace

Progress::Progress(ProgressCallback callback) noexcept
    : callback_(callback), outer_(std::exchange(current, callback.report ? this : nullptr)) {}

Progress::~Progress() { current = outer_; }

void Progress::start_pass() {
    if (!current) return;
    ++current->pass_;
    current->done_ = 0;
    reach(0, 1);
}

void Progress::reach(Index done, Index all) {
    if (!current) return;
    current->done_ = std::max(current->done_, static_cast<double>(done) / static_cast<double>(all));
    poll();
}

void Progress::poll() {
    const Progress* const progress = current;
    if (progress && call_back(progress->callback_.report, progress->callback_.context,
                              std::max(progress->pass_, 1), progress->done_) != 0)
        fail(Fault::cancelled, "the call was cancelled by its progress callback");
}

} // namespace prinax
