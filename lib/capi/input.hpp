// The caller's data of any kind, checked, as a source.
#pragma once

#include <prinax.h>

#include <optional>
#include <variant>

#include "capi/joined.hpp"
#include "capi/reader.hpp"
#include "source/dense_source.hpp"
#include "source/reader_source.hpp"
#include "source/sparse_source.hpp"

namespace prinax::capi {

class Input {
public:
    Input(const prinax_view* view, Argument name, int threads);

    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    Data& source() { return *source_; }

    // The data, if they are sparse.
    const std::optional<SparseView>& sparse() const { return sparse_; }

    // Checks an output of the call, which must not overlap the data.
    MutableView output(const prinax_view* view, Argument name, Index rows, Index columns) const;

private:
    Reader reader_;
    std::optional<Joined> joined_;
    std::optional<SparseView> sparse_;
    std::variant<std::monostate, DenseSource, SparseSource, ReaderSource> storage_;
    Data* source_;
    View arrays_[3]; // the memory that the source reads
};

} // namespace prinax::capi
