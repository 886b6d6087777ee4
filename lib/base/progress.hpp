// Tells the caller how far a fit has got, and lets it cancel.
#pragma once

#include <cstdint>

#include "base/index.hpp"

namespace prinax {

struct ProgressCallback {
    std::int32_t (*report)(void* context, std::int32_t pass, double done) = nullptr;
    void* context = nullptr;
};

// While one lives, its thread's reports go to its callback. Without a callback it silences them.
class Progress {
public:
    explicit Progress(ProgressCallback callback = {}) noexcept;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    // These throw Fault::cancelled if the callback says so.
    static void start_pass();
    static void reach(Index done, Index all);

    // For long work between passes: repeats the last report.
    static void poll();

private:
    ProgressCallback callback_;
    Progress* outer_;
    std::int32_t pass_ = 0;
    double done_ = 0;
};

} // namespace prinax
