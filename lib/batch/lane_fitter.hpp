// Fits the small problems of a batch a panel at a time, one in each lane.
#pragma once

#include "base/parallel.hpp"
#include "batch/batch.hpp"
#include "kernels/lane_fit.hpp"
#include "kernels/prefetcher.hpp"
#include "model/options.hpp"

namespace prinax {

class LaneFitter {
public:
    // Whether the lanes can take problems of this batch. The other options need the whole fit.
    static bool suits(const Problems& problems, const Options& options);

    LaneFitter(const Problems& problems, const Options& options, const BatchOutputs& outputs);

    // Fits at most a panel's width of problems, and writes their results. Returns a bit for each
    // that is left to a SingleFitter: it is too long, or bad, or of extreme magnitude.
    std::uint64_t fit(Range panel);

private:
    Index rows_in_lane(Index problem) const;
    LaneData load(Range panel);
    bool settled(Index lane, Index rows) const;
    Index choose_count(Index lane, Index rows);
    void keep(Index lane, Index count);
    void write(double* values, const MutableStack& out, Range panel, bool by_rows) const;

    const Problems& problems_;
    const Options& options_;
    const BatchOutputs& outputs_;
    const KernelSet& kernels_ = active_kernel_set();
    const Index width_ = kernels_.float64.panel_width, p_ = problems_.columns();
    Buffer<double> center_, factors_, panels_;
    double *values_, *copy_, *lengths_; // the fit overwrites the values, so scores need a copy
    LaneFit fit_;
    LaneScores scores_;
    Prefetcher prefetcher_;
    Arena arena_; // for a rule
};

} // namespace prinax
