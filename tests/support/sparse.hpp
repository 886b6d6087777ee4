// A caller's sparse matrix, in any of the formats that the C API reads.
#pragma once

#include "support/api.hpp"

namespace tests {

// The entries of each line.
enum class Order : std::uint8_t { sorted, shuffled, duplicated };

struct Format {
    bool by_rows = true;
    Order order = Order::sorted;
    prinax_type index_type = PRINAX_INT64;
    int base = 0;
};
std::ostream& operator<<(std::ostream& out, const Format& format);

// Each format in turn. Any six in a row have every order by rows and by columns.
inline constexpr Size format_count = 24;
Format format_number(Size number);

struct Entry {
    Size row;
    Size column;
    Real value;
};

// The members are open, so that a test can spoil them.
class Sparse {
public:
    Sparse(Size n, Size p, std::vector<Entry> entries, Type type, Format wanted);

    // Holds x rounded to `type`. Duplicates sum to that exactly, and come with some stored zeros.
    explicit Sparse(const Matrix& x, Type type = Type::float64, Format wanted = {});

    // Valid until the next call.
    View view();

    Size rows;
    Size columns;
    Format format;
    Array values;
    std::vector<std::int64_t> indices;
    std::vector<std::int64_t> offsets;

private:
    std::vector<std::int32_t> narrow_indices_;
    std::vector<std::int32_t> narrow_offsets_;
};

// Fits x on every direct route, by rows and by columns, in the formats from number `turn` on.
void expect_sparse_contract(Type type, const Matrix& x, Settings settings = {}, Size turn = 0);

} // namespace tests
