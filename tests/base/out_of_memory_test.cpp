#include "heap.hpp"
#include "support/calls.hpp"

namespace tests {
namespace {

struct Trial {
    prinax_status status;
    std::string sentence;
    Size requests;
    Size leaked; // in bytes
    Bytes handles;
    Bytes outputs;
};

Trial attempt(Calls& calls, const Calls::Call& call, Refusals refusals = {}) {
    Trial trial{};
    const HeapUse before = watch_heap([&] { calls.prepare(call); });
    const HeapUse during = watch_heap([&] { trial.status = call.run(); }, refusals);
    trial.sentence = prinax_last_error();
    trial.requests = during.requests;
    trial.handles = calls.handles();
    if (trial.status == PRINAX_OK) trial.outputs = calls.outputs();
    trial.leaked = before.kept + during.kept + watch_heap([&] { calls.clear(); }).kept;
    return trial;
}

// Refuses each of a call's allocations in turn: that one alone, and then all from it on.
TEST(OutOfMemory, AnywhereInAnyCallIsAStatusWithNoLeakAndNoChangedHandle) {
    const CallInputs inputs;
    Calls calls(inputs, 2);
    Size failures = 0;
    for (const Calls::Call& call : calls.all()) {
        calls.prepare(call);
        const Bytes unchanged = calls.handles();
        calls.clear();
        const Trial unhindered = attempt(calls, call);
        ASSERT_EQ(unhindered.status, PRINAX_OK) << call.name << ": " << unhindered.sentence;
        for (Size first = 0; first < unhindered.requests; ++first)
            for (const Refusals refusals : {Refusals{first, first}, Refusals{first}}) {
                SCOPED_TRACE(call.name + ", request " + std::to_string(first));
                const Trial trial = attempt(calls, call, refusals);
                ASSERT_EQ(trial.leaked, 0);
                if (trial.status == PRINAX_OK) {
                    ASSERT_TRUE(trial.handles == unhindered.handles &&
                                trial.outputs == unhindered.outputs);
                    continue;
                }
                ++failures;
                ASSERT_EQ(trial.status, PRINAX_ERROR_MEMORY) << trial.sentence;
                ASSERT_NE(trial.sentence.find("out of memory"), std::string::npos)
                    << trial.sentence;
                ASSERT_TRUE(trial.handles == unchanged);
            }
    }
    EXPECT_GT(failures, std::ssize(calls.all()));
}

} // namespace
} // namespace tests
