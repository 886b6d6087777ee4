// Pages of zeros that take no memory until they are written to.
#pragma once

#include <sys/mman.h>

#include <stdexcept>

namespace tests {

class Pages {
public:
    explicit Pages(std::size_t bytes)
        : bytes_(bytes), start_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
        if (start_ == MAP_FAILED) throw std::runtime_error("mmap failed");
        madvise(start_, bytes, MADV_HUGEPAGE); // far fewer faults when all are read
    }
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;
    ~Pages() { munmap(start_, bytes_); }

    void* data() const { return start_; }
    bool make_read_only() { return mprotect(start_, bytes_, PROT_READ) == 0; }

private:
    std::size_t bytes_;
    void* start_;
};

} // namespace tests
