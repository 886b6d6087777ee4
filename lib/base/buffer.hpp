// An owned array of plain values, aligned to a cache line.
#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>

#include "base/memory.hpp"

namespace prinax {

template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;

    // The values are not initialised.
    explicit Buffer(Index size, Lifetime lifetime = Lifetime::any)
        : memory_(allocate(size, bytes_of<T>, lifetime)), size_(size) {}

    Buffer(Index size, T value, Lifetime lifetime = Lifetime::any) : Buffer(size, lifetime) {
        std::fill_n(data(), size, value);
    }

    explicit Buffer(std::span<const T> values) : Buffer(std::ssize(values)) {
        std::ranges::copy(values, data());
    }

    Buffer(Buffer&& other) noexcept
        : memory_(std::exchange(other.memory_, {})), size_(std::exchange(other.size_, 0)) {}

    Buffer& operator=(Buffer&& other) noexcept {
        Buffer taken(std::move(other));
        std::swap(memory_, taken.memory_);
        std::swap(size_, taken.size_);
        return *this;
    }

    ~Buffer() {
        if (memory_.heap_block) release(memory_.heap_block);
    }

    Buffer copy() const { return Buffer(span()); }

    // Drops the tail, but keeps its memory.
    void truncate(Index size) { size_ = size; }

    Index size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return static_cast<T*>(memory_.data); }
    const T* data() const { return static_cast<const T*>(memory_.data); }
    std::span<const T> span() const { return {begin(), end()}; }
    T& operator[](Index i) { return data()[i]; }
    const T& operator[](Index i) const { return data()[i]; }
    T* begin() { return data(); }
    T* end() { return data() + size_; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size_; }

private:
    Allocation memory_;
    Index size_ = 0;
};

} // namespace prinax
