// Which rows and columns a fit uses: the caller's weights, less what has gaps.
#pragma once

#include "model/options.hpp"
#include "source/data.hpp"

namespace prinax {

class Selection {
public:
    // Gaps that are neither dropped nor in a valueless column are an error here, or in the first
    // pass.
    Selection(Data& data, const Options& options);
    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;

    // With the weights in use.
    const Options& options() const { return changed_ ? *changed_ : given_; }
    Weighting weighting() const {
        return {options().row_weights, options().column_weights, dropped_rows_};
    }

    // The gaps that are left in the rows and columns in use.
    Index gaps() const { return gaps_; }

private:
    void treat_gaps(BlockSource& source);

    const Options& given_;
    std::optional<Options> changed_;
    RowWeights row_weights_;
    Buffer<double> column_weights_;
    Index dropped_rows_ = 0;
    Index gaps_ = 0;
};

// Throws Fault::argument, or Fault::data if gaps are the cause, unless there is enough to fit.
void require_enough(const Census& census, const Options& options);

// The same for the number of components.
void require_components(const Census& census, const Options& options);

} // namespace prinax
