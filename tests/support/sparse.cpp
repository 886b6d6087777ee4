#include "support/sparse.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

std::vector<Entry> entries_of(const Matrix& unrounded, Type type, Order order) {
    const Matrix x = rounded(unrounded, type);
    const Matrix halves = order == Order::duplicated ? rounded(times(x, 0.5), type) : Matrix();
    std::vector<Entry> entries;
    for (Size j = 0; j < x.columns(); ++j)
        for (Size i = 0; i < x.rows(); ++i) {
            const bool split = order == Order::duplicated && std::isfinite(x(i, j)) &&
                               (i + j) % (x(i, j) != 0 ? 2 : 23) == 0;
            if (split) entries.push_back({i, j, halves(i, j)});
            if (x(i, j) != 0) entries.push_back({i, j, x(i, j) - (split ? halves(i, j) : 0)});
        }
    return entries;
}

} // namespace

std::ostream& operator<<(std::ostream& out, const Format& format) {
    constexpr std::array orders{"sorted", "shuffled", "duplicated"};
    return out << (format.by_rows ? "CSR, " : "CSC, ")
               << orders[static_cast<std::size_t>(format.order)]
               << (format.index_type == PRINAX_INT32 ? ", int32" : ", int64") << " from "
               << format.base;
}

Format format_number(Size number) {
    return {number % 2 == 0, static_cast<Order>(number / 2 % 3),
            number / 6 % 2 == 0 ? PRINAX_INT32 : PRINAX_INT64, static_cast<int>(number / 12 % 2)};
}

Sparse::Sparse(Size n, Size p, std::vector<Entry> entries, Type type, Format wanted)
    : rows(n), columns(p), format(wanted), values(std::ssize(entries), 1, type),
      indices(entries.size()), offsets((format.by_rows ? n : p) + 1) {
    if (!format.by_rows)
        for (Entry& entry : entries) std::swap(entry.row, entry.column);
    Random random(1);
    if (format.order == Order::sorted)
        std::ranges::sort(entries, {},
                          [](const Entry& e) { return std::tuple(e.column, e.row, e.value); });
    else
        for (Size e = 1; e < std::ssize(entries); ++e)
            std::swap(entries[e], entries[random.integer(0, e)]);

    offsets[0] = format.base;
    for (const Entry& entry : entries) ++offsets[entry.row + 1];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    std::vector<std::int64_t> next = offsets;
    for (const Entry& entry : entries) {
        const Size e = next[entry.row]++ - format.base;
        indices[e] = entry.column + format.base;
        values.set(e, 0, entry.value);
    }
}

Sparse::Sparse(const Matrix& x, Type type, Format wanted)
    : Sparse(x.rows(), x.columns(), entries_of(x, type, wanted.order), type, wanted) {}

View Sparse::view() {
    narrow_indices_.assign(indices.begin(), indices.end());
    narrow_offsets_.assign(offsets.begin(), offsets.end());
    const auto either = [&](const void* narrow, const void* wide) {
        return format.index_type == PRINAX_INT32 ? narrow : wide;
    };
    const auto fill = format.by_rows ? prinax_view_csr : prinax_view_csc;
    View result{};
    fill(&result, values.data(), static_cast<prinax_type>(values.type()), rows, columns,
         std::ssize(indices), either(narrow_indices_.data(), indices.data()),
         either(narrow_offsets_.data(), offsets.data()), format.index_type, format.base);
    return result;
}

void expect_sparse_contract(Type type, const Matrix& x, Settings settings, Size turn) {
    const Oracle oracle(x, type, settings);
    for (const prinax_route route : all_routes) {
        settings.route = route;
        for (const Size end = turn + 2; turn < end; ++turn) {
            Sparse sparse(x, type, format_number(turn));
            EXPECT_TRUE(oracle.accepts_fit(sparse.view(), settings, layout_number(turn)))
                << sparse.format;
        }
    }
}

} // namespace tests
