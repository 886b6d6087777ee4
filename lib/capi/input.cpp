#include "capi/input.hpp"

#include "capi/sparse_views.hpp"
#include "capi/status.hpp"
#include "capi/views.hpp"

namespace prinax::capi {

Input::Input(const prinax_view* view, Argument name, int threads) {
    if (required(view, name).kind == reader) {
        reader_ = checked_reader(*view, name);
        source_ = &storage_.emplace<ReaderSource>(reader_, view->rows, view->columns,
                                                  static_cast<Type>(view->type), reader_.by_rows,
                                                  reader_.resident, threads);
        return;
    }
    if (view->kind == joined) {
        source_ = &storage_.emplace<ReaderSource>(joined_.emplace(*view, name, threads), view->rows,
                                                  view->columns, static_cast<Type>(view->type),
                                                  /*by_rows=*/false, /*resident=*/true, threads);
        return;
    }
    if (!is_sparse(*view)) {
        arrays_[0] = input_view(view, name);
        source_ = &storage_.emplace<DenseSource>(arrays_[0], threads);
        return;
    }
    const SparseView& x = sparse_.emplace(sparse_view(*view, name, threads));
    source_ = &storage_.emplace<SparseSource>(x, threads);
    const auto bytes = [](const void* data, Index count) {
        return View{static_cast<const char*>(data), Type::uint8, count, 1, 1, 0};
    };
    const Index index_bytes = x.int32 ? 4 : 8;
    arrays_[0] = bytes(x.values, x.entries() * bytes_in(x.type));
    arrays_[1] = bytes(x.indices, x.entries() * index_bytes);
    arrays_[2] = bytes(x.offsets, (x.lines() + 1) * index_bytes);
}

MutableView Input::output(const prinax_view* view, Argument name, Index rows, Index columns) const {
    const MutableView out = output_view(view, name, rows, columns);
    for (const View& array : arrays_) check_apart(out, name, array);
    if (joined_)
        for (const View& part : joined_->parts()) check_apart(out, name, part);
    return out;
}

} // namespace prinax::capi
