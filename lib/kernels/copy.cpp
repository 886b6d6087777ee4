#include "kernels/copy.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace prinax {

template <class T>
bool copy(const Operand<T>& a, const Destination<T>& out, const Kernels<T>& kernels) {
    constexpr Index columns_at_once = 64;
    alignas(cache_line) T panel[columns_at_once * widest_panel / bytes_of<T>];
    bool finite = true;
    for (Index j = 0; j < a.columns(); j += columns_at_once) {
        const Index columns = std::min(columns_at_once, a.columns() - j);
        for (Index i = 0; i < a.rows(); i += kernels.panel_width) {
            const Index rows = std::min<Index>(kernels.panel_width, a.rows() - i);
            kernels.pack(a.row_range(i, rows).column_range(j, columns), panel, 0);
            finite &= kernels.unpack(panel, out.row_range(i, rows).column_range(j, columns));
        }
    }
    return finite;
}

template bool copy(const Operand<float>&, const Destination<float>&, const Kernels<float>&);
template bool copy(const Operand<double>&, const Destination<double>&, const Kernels<double>&);

bool copy(const Operand<double>& a, const Destination<double>& out) {
    return copy(a, out, active_kernels<double>());
}

Rounded::Rounded(const View& a, int threads)
    : values_(a.rows * a.columns), view_(view_of(values_.data(), a.rows, a.columns, 1, a.rows)) {
    parallel_ranges(a.columns, 16 * static_cast<double>(a.rows), threads, [&](Range some) {
        copy({a.column_range(some.first, some.count)},
             {view_.column_range(some.first, some.count)});
    });
}

} // namespace prinax
