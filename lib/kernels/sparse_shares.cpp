#include "kernels/sparse_shares.hpp"

#include <cmath>
#include <numbers>

#include "base/progress.hpp"

namespace prinax {
namespace {

// More would make the shares more even, and take longer to sort.
constexpr Index samples_per_part = 64;

// A thread's work in a round: about a twentieth of a second.
constexpr double work_per_round = 1e9;

} // namespace

// Multiples of the golden ratio cover the entries evenly, and never keep step with the lines.
RowShares::RowShares(const SparseView& x, Index parts, Index row_cost)
    : x_(x), parts_(parts), row_cost_(row_cost) {
    if (x.by_rows || parts == 1) return;
    sampled_rows_ = Buffer<Index>(std::min(x.entries(), samples_per_part * parts));
    for (Index k = 0; k < sampled_rows_.size(); ++k) {
        const double place = std::fmod(static_cast<double>(k) * std::numbers::phi, 1.0);
        sampled_rows_[k] = x.index(static_cast<Index>(place * static_cast<double>(x.entries())));
    }
    std::ranges::sort(sampled_rows_);
}

Range RowShares::operator[](Index part) const {
    return share_by_work(x_.rows, part, parts_, [&](Index row) {
        if (x_.by_rows) return row * row_cost_ + x_.start(row);
        const Index samples = std::ranges::lower_bound(sampled_rows_, row) - sampled_rows_.begin();
        return row * row_cost_ +
               (samples == 0 ? 0 : samples * (x_.entries() / sampled_rows_.size()));
    });
}

void for_each_share(const SparseView& x, SparseWalk walk, Schedule schedule,
                    FunctionRef<void(int team, Range rows)> visit) {
    const Index rounds =
        std::clamp<Index>(static_cast<Index>(walk.work / schedule.threads() / work_per_round), 1,
                          std::max<Index>(1, x.rows / (walk.least_rows * schedule.teams)));
    const RowShares shares(x, rounds * schedule.teams, walk.row_cost);
    for (Index round = 0; round < rounds; ++round) {
        if (round > 0) walk.whole_pass ? Progress::reach(round, rounds) : Progress::poll();
        schedule.for_each_team(
            [&](int team) { visit(team, shares[round * schedule.teams + team]); });
    }
}

} // namespace prinax
