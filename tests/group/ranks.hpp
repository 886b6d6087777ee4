// Runs one function on each rank of a group. The tests in this folder are built twice: here the
// ranks are threads, and in tests/mpi/ they are processes, each of which runs every test.
#pragma once

#include <functional>

#include "support/api.hpp"

namespace tests {

inline constexpr int most_ranks = 4;

// The collective calls, without their first argument.
struct Rank {
    int number;
    std::function<prinax_status(prinax_split, const prinax_view*, const prinax_options*,
                                prinax_model**, const prinax_view*)>
        fit;
    std::function<prinax_status(const prinax_model*, const prinax_view*, const prinax_view*, Size,
                                prinax_whitening, int)>
        transform;
    std::function<prinax_status(const prinax_stream*, const prinax_options*, prinax_model**)> solve;
    std::function<prinax_status(prinax_split, Size, const prinax_options*, prinax_stream**)> open;
    std::function<prinax_status(prinax_stream*, const prinax_view*, const double*, int)> push;
    std::function<prinax_status(const prinax_model*, const prinax_view*, const prinax_view*, Size,
                                int)>
        project;
    std::function<prinax_status(const prinax_model*, const prinax_view*, const prinax_view*,
                                const prinax_view*, const prinax_view*, Size, int)>
        diagnose;
    std::function<prinax_status(const prinax_model*, int, const prinax_view*, const prinax_view*,
                                double*, Size, int)>
        varimax;
};

// What a rank has after a call.
struct Outcome {
    prinax_status status = PRINAX_OK;
    std::string sentence = {};
    std::string one_based = {};
    Bytes model = {};                // saved
    std::vector<double> scores = {}; // row after row
};
using Outcomes = std::vector<Outcome>;
using Work = std::function<Outcome(const Rank&)>;

// Every caller gets the outcomes of all the ranks.
Outcomes on_ranks(int size, const Work& work);

// True in just one of the processes, so that a slow judgement is made once.
bool is_judge();

} // namespace tests
