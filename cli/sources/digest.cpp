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

void Digest::add(const Batch& batch) {
    extremes_.add(batch);
    std::map<Index, Batch> held;
    for (const auto& ends : extremes_.ends())
        for (const Extremes::End& end : ends)
            for (const Index row : end.rows)
                if (row >= batch.first && !held.contains(row))
                    held.emplace(row, one_row(batch, row - batch.first));
                else
                    held.insert(rows_.extract(row));
    rows_ = std::move(held);
}

} // namespace cli
