#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>

namespace tests {
namespace {

std::mutex mutex;
HeapUse use{};
Refusals refusing;

void* take(std::size_t bytes) {
    const std::lock_guard lock(mutex);
    const Size request = use.requests++;
    if (request >= refusing.first && request <= refusing.last) return nullptr;
    void* const block = std::malloc(bytes);
    use.kept += static_cast<Size>(malloc_usable_size(block));
    use.peak = std::max(use.peak, use.kept);
    return block;
}

void give_back(void* block) {
    const std::lock_guard lock(mutex);
    use.kept -= static_cast<Size>(malloc_usable_size(block));
    std::free(block);
}

} // namespace

HeapUse watch_heap(const std::function<void()>& work, Refusals refusals) {
    use = {};
    refusing = refusals;
    work();
    refusing = {};
    return use;
}

} // namespace tests

void* operator new(std::size_t bytes) {
    if (void* const block = tests::take(bytes)) return block;
    throw std::bad_alloc();
}

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return tests::take(bytes); }
void operator delete(void* block) noexcept { tests::give_back(block); }
void operator delete(void* block, std::size_t) noexcept { tests::give_back(block); }
void operator delete(void* block, const std::nothrow_t&) noexcept { tests::give_back(block); }
