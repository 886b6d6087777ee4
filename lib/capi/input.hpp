// The caller's data of any kind, checked, as a source.
#pragma once

#include <prinax.h>

#include <variant>

#include "pca/dense_source.hpp"
#include "pca/sparse_source.hpp"

namespace prinax::capi {

class Input {
public:
    Input(const prinax_view* view, const char* name, int threads);

    Source& source() { return *source_; }

    // Checks an output of the call, which must not overlap the data.
    MutableView output(const prinax_view* view, const char* name, Index rows, Index columns) const;

private:
    std::variant<std::monostate, DenseSource, SparseSource> storage_;
    Source* source_;
    View arrays_[3]; // the memory that the source reads
};

} // namespace prinax::capi
