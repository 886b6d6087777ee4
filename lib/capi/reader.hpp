// The caller's block reader, with each of its answers checked.
#pragma once

#include <prinax.h>

#include "base/error.hpp"
#include "base/view.hpp"

namespace prinax::capi {

struct Reader {
    prinax_reader read;
    void* context;
    bool by_rows;
    bool resident;

    // A BlockReader. Throws Fault::io if the callback fails, or Fault::argument if its block has
    // the wrong shape or type.
    View operator()(Index row, Index column, const MutableView& buffer) const;
};

Reader checked_reader(const prinax_view& view, Argument name);

} // namespace prinax::capi
