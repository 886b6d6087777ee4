// A process whose address space is capped, as by ulimit -v or a batch system.
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

constexpr Size mebibyte = Size{1} << 20;

// While it lives, the process can map only `room` more bytes.
class Cap {
public:
    explicit Cap(Size room) {
        Size pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        getrlimit(RLIMIT_AS, &before_);
        const rlimit capped{static_cast<rlim_t>(pages * getpagesize() + room), before_.rlim_max};
        EXPECT_EQ(setrlimit(RLIMIT_AS, &capped), 0);
    }
    Cap(const Cap&) = delete;
    Cap& operator=(const Cap&) = delete;
    ~Cap() { setrlimit(RLIMIT_AS, &before_); }

private:
    rlimit before_{};
};

// OpenMP and OpenBLAS end the process if they cannot start their threads or map their buffers, so
// they do that before the cap.
class MemoryCap : public testing::Test {
protected:
    void SetUp() override { fit(Random(1).normal(600, 300), {.route = PRINAX_ROUTE_SVD}); }
};

// The last number in the sentence that is followed by " bytes".
Size bytes_named() {
    const std::string sentence = prinax_last_error();
    const std::size_t end = sentence.rfind(" bytes");
    return end == std::string::npos ? 0 : std::stoll(sentence.substr(sentence.rfind(' ', end - 1)));
}

// An n x p reader that gives up after the first few blocks.
View impatient_reader(Size n, Size p, int& requests) {
    const prinax_reader read = [](void* count, int64_t, int64_t, prinax_view* block) -> int32_t {
        auto* const data = static_cast<float*>(const_cast<void*>(block->data));
        for (Size e = 0; e < block->rows * block->columns; ++e)
            data[e] = static_cast<float>(e % 251);
        return ++*static_cast<int*>(count) > 20;
    };
    View view{};
    prinax_view_reader(&view, read, &requests, PRINAX_FLOAT32, n, p, PRINAX_ROW_MAJOR);
    return view;
}

TEST_F(MemoryCap, AFitTooLargeIsRefusedBeforeAPassWithTheSizeThatItNeeded) {
    constexpr Size order = 6000, length = 1000000;
    // The Gram matrix fits under the larger cap, but its eigenvectors would not.
    for (const Size room : {200 * mebibyte, 500 * mebibyte})
        for (const auto& [n, p] : {std::pair(length, order), {order, length / 20}}) {
            int requests = 0;
            const Cap cap(room);
            EXPECT_TRUE(refused(try_fit(impatient_reader(n, p, requests)), PRINAX_ERROR_MEMORY, {}))
                << n << " x " << p << " in " << room;
            EXPECT_GE(bytes_named(), 8 * order * order);
        }
}

TEST_F(MemoryCap, AStreamTooLargeIsRefusedWhenItIsOpened) {
    const Cap cap(200 * mebibyte);
    prinax_stream* stream = nullptr;
    EXPECT_TRUE(refused(prinax_stream_create(6000, nullptr, &stream), PRINAX_ERROR_MEMORY, {}));
    EXPECT_GE(bytes_named(), 8 * 6000 * 6000);
    prinax_stream_free(stream);
}

TEST_F(MemoryCap, AFitThatKeepsItsPromiseOfMemorySucceeds) {
    constexpr Size order = 700, promised = 8 * (6 + 1) * order * order + 16 * mebibyte;
    const Array x(Random(2).normal(2 * order, order));
    const Cap cap(promised);
    EXPECT_EQ(try_fit(input(x), {.threads = 1, .route = PRINAX_ROUTE_SVD}), PRINAX_OK)
        << prinax_last_error();
}

} // namespace
} // namespace tests
