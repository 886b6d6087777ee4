// Checks that the ranks of a group were asked for the same thing.
#pragma once

#include "base/group.hpp"
#include "model/options.hpp"
#include "source/census.hpp"

namespace prinax::capi {

struct Setting {
    const char* name;
    double value; // NaN where this rank has no say
};

// Collective. Throws Fault::argument, naming the first setting that differs. Afterwards each has
// the agreed value.
void agree(Group& group, std::span<Setting> settings);

// Stands for an array in a Setting.
double fingerprint(std::span<const double> values);

// Collective. The options, which a rank with no columns of its own takes in part from the others.
Options agreed(Group& group, Options options, Split split, Index own_columns);

} // namespace prinax::capi
