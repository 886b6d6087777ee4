// Fits the problems of a batch one at a time, as a workspace does.
#pragma once

#include "base/error.hpp"
#include "batch/batch.hpp"
#include "model/model.hpp"

namespace prinax {

class SingleFitter {
public:
    SingleFitter(const Problems& problems, const Options& options, const BatchOutputs& outputs);

    // Fits problem i and writes its results, which are NaN if it is bad. Returns whether it is
    // good.
    bool fit(Index i);

    // The error of a bad problem.
    Report explain(Index i);

private:
    template <class Work>
    void with_matrix(Index i, const Work& work);

    std::optional<Fault> plain_fault(const View& x) const;
    void fit_or_throw(Index i, const View& x) const;
    Index count_kept(const Results& results) const;
    void write_failure(Index i, Fault fault) const;

    const Problems& problems_;
    const Options& options_;
    const BatchOutputs& outputs_;
    Options fit_options_;
    Arena arena_;
};

} // namespace prinax
