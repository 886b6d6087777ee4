// Lets the library ask for blocks of a matrix that it cannot read in place.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "base/settings.hpp"

namespace cli {

class Reader {
public:
    // Writes a block in C order.
    std::function<void(Index row, Index rows, Index column, Index columns, double* out)> copy;

    // `type` is float64 or float32. The view lasts as long as this object.
    prinax_view view(prinax_type type, Index rows, Index columns) {
        prinax_view view;
        prinax_view_reader(&view, read, this, type, rows, columns, PRINAX_ROW_MAJOR);
        return view;
    }

private:
    static std::int32_t read(void* context, Index row, Index column, prinax_view* block) try {
        Reader& self = *static_cast<Reader*>(context);
        void* const out = const_cast<void*>(block->data);
        if (block->type == PRINAX_FLOAT64) {
            self.copy(row, block->rows, column, block->columns, static_cast<double*>(out));
            return 0;
        }
        self.wide_.resize(block->rows * block->columns);
        self.copy(row, block->rows, column, block->columns, self.wide_.data());
        std::ranges::copy(self.wide_, static_cast<float*>(out));
        return 0;
    } catch (const std::exception&) {
        return 1;
    }

    std::vector<double> wide_;
};

} // namespace cli
