#include "sources/digest.hpp"

namespace cli {
namespace {

Batch one_row(const Batch& batch, Index i) {
    const auto share = [&]<class Items>(const Items& items) {
        const Index each = std::ssize(items) / batch.rows;
        return Items(items.begin() + i * each, items.begin() + (i + 1) * each);
    };
    return {batch.first + i, 1, share(batch.values), {}, share(batch.weights), share(batch.labels)};
}

} // namespace

void Digest::End::add(double x, Index row) {
    if (!is_changed_by(x)) return;
    if (x > value) {
        *this = {x, value, {row, -1, rows[0]}};
    } else if (x == value) {
        rows[1] = row;
    } else {
        next = x;
        rows[2] = row;
    }
}

// A column is searched only if the batch's extremes change it, which soon becomes rare.
void Digest::add(const Batch& batch) {
    const std::size_t p = ends_.size();
    Extremes extremes(p, threads_);
    extremes.add(batch);
    for (std::size_t j = 0; j < p; ++j)
        for (const int side : {0, 1}) {
            End& end = ends_[j][side];
            const double sign = outward(side);
            const auto [value, next] = extremes.end(j, side);
            if (!end.is_changed_by(sign * value) && !end.is_changed_by(sign * next)) continue;
            for (Index i = 0; i < batch.rows; ++i)
                if (batch.weight(i) > 0) end.add(sign * batch.values[i * p + j], batch.first + i);
        }
    keep_rows(batch);
}

void Digest::keep_rows(const Batch& batch) {
    std::map<Index, Batch> held;
    for (const auto& ends : ends_)
        for (const End& end : ends)
            for (const Index row : end.rows)
                if (row >= batch.first && !held.contains(row))
                    held.emplace(row, one_row(batch, row - batch.first));
                else
                    held.insert(rows_.extract(row));
    rows_ = std::move(held);
}

} // namespace cli
