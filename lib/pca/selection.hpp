// Which rows and columns a fit uses: the caller's weights, less what has gaps.
#pragma once

#include "model/options.hpp"
#include "source/source.hpp"

namespace prinax {

// Weighs the source for as long as it lives.
class Selection {
public:
    // Gaps that are neither dropped nor in a valueless column are an error here, or in the first
    // pass.
    Selection(Source& source, const Options& options);
    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;
    ~Selection() { source_.weigh(nullptr, {}); }

    // With the weights in use.
    const Options& options() const { return changed_ ? *changed_ : given_; }

    // The gaps that are left in the rows and columns in use.
    Index gaps() const { return gaps_; }

private:
    void treat_gaps();

    Source& source_;
    const Options& given_;
    std::optional<Options> changed_;
    RowWeights row_weights_;
    Buffer<double> column_weights_;
    Index gaps_ = 0;
};

// Throws Fault::argument, or Fault::data if gaps are the cause, unless there is enough to fit.
void require_enough(const Census& census, const Options& options);

// The same for the number of components.
void require_components(const Census& census, const Options& options);

} // namespace prinax
