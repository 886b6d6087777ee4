// Dense matrices side by side, as the columns of a data frame are, read a block at a time.
#pragma once

#include <prinax.h>

#include <vector>

#include "base/error.hpp"
#include "base/view.hpp"

namespace prinax::capi {

class Joined {
public:
    // Checks the view and each of its parts.
    Joined(const prinax_view& view, Argument name, int threads);

    // A BlockReader, for buffers in Fortran order.
    View operator()(Index row, Index column, const MutableView& buffer) const;

    // The memory that it reads.
    const std::vector<View>& parts() const { return parts_; }

private:
    void copy_block(Index row, Index column, const MutableView& block) const;

    std::vector<View> parts_;
    std::vector<Index> ends_; // the column after each part's last
    int threads_;
};

} // namespace prinax::capi
