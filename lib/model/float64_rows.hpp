// Rows of any type and layout as contiguous float64, for code that works on one row at a time.
#pragma once

#include "base/matrix.hpp"
#include "kernels/copy.hpp"

namespace prinax {

class Float64Rows {
public:
    // Copies x only if its rows are not such already.
    explicit Float64Rows(const View& x) : rows_(x) {
        if (x.type == Type::float64 && x.column_stride == 1) return;
        copy_ = Matrix(x.columns, x.rows);
        copy({x.transposed()}, {copy_.view()});
        rows_ = copy_.view().transposed();
    }

    const double* operator[](Index i) const {
        return reinterpret_cast<const double*>(rows_.address(i, 0));
    }

private:
    Matrix copy_;
    View rows_;
};

} // namespace prinax
