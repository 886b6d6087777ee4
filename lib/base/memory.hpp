// Where the library's arrays come from: the heap, or an arena that the caller reuses.
#pragma once

#include "base/index.hpp"

namespace prinax {

struct Allocation {
    void* data = nullptr;       // aligned to a cache line
    void* heap_block = nullptr; // what to release; null in an arena
};

// Memory for one fit at a time. While a Use lives, its thread's allocations are carved from the
// arena, and those that do not fit come from the heap.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    // The bytes that the latest Use asked for.
    Index demand() const { return demand_; }

    // Sets aside room for such a demand, if memory allows. It serves from the next Use on.
    void reserve(Index demand) noexcept;

    class Use {
    public:
        // Nothing may still live in the arena.
        explicit Use(Arena& arena);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();
    };

    // While one lives, its thread's allocations come from the heap.
    class Pause {
    public:
        Pause() noexcept;
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause();

    private:
        Arena* paused_;
    };

    // Null when the arena is full.
    void* carve(Index bytes);

private:
    struct Block {
        Allocation memory;
        Index capacity = 0;
    };
    Block current_;
    Block next_;
    Index used_ = 0;
    Index demand_ = 0;
};

// Scratch lasts for one pass, and may take more memory than it asks for if that makes it faster.
enum class Lifetime { any, scratch };

// Throws Fault::memory with the size.
Allocation allocate(Index count, Index element_bytes, Lifetime lifetime);
void release(void* heap_block) noexcept;

// Throws Fault::memory unless this many matrices of an order could be allocated now, so that a job
// too large for the process's limits fails before its first pass. It touches no page.
void require_room(Index matrices, Index order);

// The bytes of memory that the machine has, or the limit of the process's container if that is
// less.
double usable_memory();

} // namespace prinax
