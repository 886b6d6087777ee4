#include "linalg/block_reflector.hpp"

namespace prinax {

// Column c of M is -tau (e_c + M V'v_c), over the columns before c.
template <class T>
void combine_reflectors(const View& v, const T* tau, Panels<T>& panels, T* m) {
    constexpr Index stride = widest_reflector_block;
    const Index count = v.columns;
    for (Index first = 0; first < count; first += panels.width()) {
        panels.load(v.column_range(first, std::min(panels.width(), count - first)).transposed());
        panels.multiply(0, v.column_range(first, count - first), v.rows, Write::over);
        panels.store(view_of(m + first * (stride + 1), panels.count(), count - first, 1, stride),
                     v.rows);
    }
    for (Index c = 0; c < count; ++c) {
        T* const column = m + c * stride;
        T dots[stride];
        for (Index i = 0; i < c; ++i) dots[i] = tau[c] * column[i];
        std::fill_n(column, stride, T{0});
        active_kernels<T>().subtract_columns(m, stride, c, c, dots, column);
        column[c] = -tau[c];
    }
}

template void combine_reflectors(const View&, const float*, Panels<float>&, float*);
template void combine_reflectors(const View&, const double*, Panels<double>&, double*);

} // namespace prinax
