// Processes that make one call together, through the caller's collective callbacks.
//
// Each operation starts with a roll call. A rank that throws skips to the end of the call, where it
// answers the others' next roll call with its error. So all throw the same, and none waits for
// ever.
#pragma once

#include <cstdint>
#include <span>

#include "base/function_ref.hpp"
#include "base/matrix.hpp"

namespace prinax {

// As prinax_group.
struct Collectives {
    using Reduce = std::int32_t (*)(void* context, double* values, Index count);
    int rank;
    int size;
    void* context;
    Reduce sum;
    Reduce maximum;
    std::int32_t (*broadcast)(void* context, void* bytes, Index count, std::int32_t root);
};

class Group {
public:
    // Runs `work` on every rank. If it throws on any, the lowest such rank's error is thrown on
    // all.
    static void run(const Collectives& collectives, FunctionRef<void(Group&)> work);

    int rank() const { return calls_.rank; }
    int size() const { return calls_.size; }
    bool leads() const { return rank() == 0; }

    // Every rank gets the same bits.
    void sum(std::span<double> values) { reduce(calls_.sum, values); }
    void maximum(std::span<double> values) { reduce(calls_.maximum, values); }

    // Sums a square matrix's upper triangle, which alone travels.
    void sum_upper(Matrix& matrix);

    // Each rank's value, by rank.
    Buffer<double> gather(double own);

    // This rank's place when the ranks' counts are laid end to end.
    struct Place {
        Index first;
        Index all;
    };
    Place place(Index count);

    // The root's bytes replace the others'. Buffers and matrices take its size too.
    void broadcast(void* bytes, Index count, int root = 0);
    void broadcast(Buffer<double>& values, int root = 0);
    void broadcast(Matrix& matrix);

    template <class Plain>
    Plain from_leader(Plain value) {
        broadcast(&value, bytes_of<Plain>);
        return value;
    }

private:
    explicit Group(const Collectives& calls) : calls_(calls) {}

    struct Failure;
    void roll_call(Index operation, const Failure* own = nullptr);
    void reduce(Collectives::Reduce operation, std::span<double> values);
    void send(void* bytes, Index count, int root);
    void check(std::int32_t status);

    Collectives calls_;
    bool ended_ = false; // the others know of an error, or cannot be told
};

// These do nothing without a group.
inline void sum_over(Group* group, std::span<double> values) {
    if (group) group->sum(values);
}

inline void maximum_over(Group* group, std::span<double> values) {
    if (group) group->maximum(values);
}

inline double sum_over(Group* group, double value) {
    sum_over(group, {&value, 1});
    return value;
}

inline double maximum_over(Group* group, double value) {
    maximum_over(group, {&value, 1});
    return value;
}

inline Group::Place place_in(Group* group, Index count) {
    return group ? group->place(count) : Group::Place{0, count};
}

} // namespace prinax
