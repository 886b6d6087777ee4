// A fit through a reader, which lends its blocks or copies them, beside the fit in memory.
#include "data.hpp"

namespace bench {
namespace {

constexpr Index top = 10;

std::int32_t lend(void* context, Index row, Index column, prinax_view* block) {
    const auto& x = *static_cast<const Matrix<double>*>(context);
    prinax_view_dense(block, &x(row, column), PRINAX_FLOAT64, block->rows, block->columns, x.p, 1);
    return 0;
}

std::int32_t copy(void* context, Index row, Index column, prinax_view* block) {
    const auto& x = *static_cast<const Matrix<double>*>(context);
    auto* const buffer = static_cast<double*>(const_cast<void*>(block->data));
    for (Index i = 0; i < block->rows; ++i)
        std::copy_n(&x(row + i, column), block->columns, buffer + i * block->columns);
    return 0;
}

void add_reader(const std::string& name, prinax_reader read, Index p) {
    const auto prepare = [=] {
        return [=, x = large_matrix(p)]() mutable {
            prinax_view reader;
            prinax_view_reader(&reader, read, &x, PRINAX_FLOAT64, x.n, x.p, PRINAX_ROW_MAJOR);
            return time_beside([&] { return fit(reader, top); }, [&] { return fit(x.view(), top); },
                               0);
        };
    };
    add("reader/" + name + "/p:" + std::to_string(p), 3, prepare, {.rival = "in memory"});
}

} // namespace

void add_reader_fits() {
    // The last is wide, with 375 rows.
    for (const Index p : {64, 512, 100'000}) {
        add_reader("lends", lend, p);
        add_reader("copies", copy, p);
    }
}

} // namespace bench
