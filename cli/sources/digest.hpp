// The few rows of a long table that are extreme in some column. The checks that follow a fit find
// what they look for among these, so the other rows need not be kept.
#pragma once

#include <map>

#include "base/extremes.hpp"

namespace cli {

class Digest {
public:
    explicit Digest(std::size_t columns) : extremes_(columns) {}

    void add(const Batch& batch);

    const std::map<Index, Batch>& rows() const { return rows_; } // at most six for each column

private:
    Extremes extremes_;
    std::map<Index, Batch> rows_;
};

} // namespace cli
