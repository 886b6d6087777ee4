// A source whose elements this process holds, or can ask for.
#pragma once

#include <cstddef>
#include <new>

#include "source/source.hpp"

namespace prinax {

class BlockSource;

// Takes some of A's rows, which are whole rows or whole columns of X, as that part of X itself.
using BlockVisitor = FunctionRef<void(const View& x, Range lines)>;

class Data : public Source {
public:
    // One pass over the raw data, in order. A block is valid during its visit.
    virtual void for_each_block(Side side, BlockVisitor visit) = 0;

    // The data themselves, if they are dense, and so may have gaps.
    virtual BlockSource* blocks() { return nullptr; }

    // The data, if they are one array.
    virtual std::optional<View> dense() const { return {}; }

protected:
    using Source::Source;

    struct Room {
        alignas(std::max_align_t) std::byte bytes[384];

        template <class Kind>
        Data& make(Kind& original, const Weighting& weighting) {
            static_assert(sizeof(Kind) <= sizeof bytes);
            return *new (bytes) Kind(original, weighting);
        }
    };

private:
    friend class Weighted;
    virtual Data& copy_to(Room& room, const Weighting& weighting) = 0;
};

// A source's weights never change. This is a second source of the same data, with other weights.
class Weighted {
public:
    Weighted(Data& data, const Weighting& weighting) : data_(data.copy_to(room_, weighting)) {}
    Weighted(const Weighted&) = delete;
    Weighted& operator=(const Weighted&) = delete;
    ~Weighted() { data_.~Data(); }

    Data& operator*() const { return data_; }
    Data* operator->() const { return &data_; }

private:
    Data::Room room_;
    Data& data_;
};

} // namespace prinax
