#include "kernels/copy.hpp"

#include <algorithm>

namespace prinax {

bool copy(const Operand<double>& a, const Destination<double>& out) {
    constexpr Index columns_at_once = 64;
    alignas(cache_line) double panel[columns_at_once * widest_panel / bytes_of<double>];
    const Kernels<double>& kernels = active_kernels<double>();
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

} // namespace prinax
