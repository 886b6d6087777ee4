// Checks that the ranks of a group were asked for the same thing.
#pragma once

#include "base/group.hpp"
#include "model/options.hpp"
#include "source/census.hpp"

namespace prinax::capi {

struct Setting {
    const char* name;
    double value; // NaN if this rank accepts whatever the others give
};

// Collective. Throws Fault::argument, naming the first setting that differs. Afterwards each
// setting holds the value of the ranks that gave one.
void agree(Group& group, std::span<Setting> settings);

// A checksum, by which a Setting compares a whole array.
double fingerprint(std::span<const double> values);

// Collective. Checks that the ranks' options agree, and returns them. A rank with no columns cannot
// give vectors, so it takes its way of centring and scaling from the others.
Options agreed(Group& group, Options options, Split split, Index own_columns);

} // namespace prinax::capi
