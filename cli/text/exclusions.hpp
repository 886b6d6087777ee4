// The rows that --exclude-row leaves out by their labels.
#pragma once

#include <set>

#include "text/row_parser.hpp"

namespace cli {

class Exclusions {
public:
    explicit Exclusions(Names labels) : labels_(std::move(labels)) {}

    // Whether the record has one of the labels; if so, it is counted.
    bool removes(std::string_view record, const Format& format);

    void check_all_were_met() const;
    Index count() const { return count_; }

private:
    Names labels_;
    std::set<std::string> met_;
    Index count_ = 0;
};

} // namespace cli
