// A matrix cut into parts, fitted by a group, and put together again for the oracle.
#pragma once

#include "group/ranks.hpp"
#include "support/contract.hpp"

namespace tests {

inline constexpr std::array<prinax_split, 2> both_splits{PRINAX_SPLIT_ROWS, PRINAX_SPLIT_COLUMNS};

// Each rank's share of the rows or columns.
using Cut = std::vector<Size>;

// Each cut in turn: 1 to 4 ranks, with equal, unequal, tiny and empty parts.
inline constexpr Size cut_count = 7;
Cut cut_number(Size number);

struct Range {
    Size first;
    Size count;
};
Range range_of(const Cut& cut, int rank, Size length);

struct Job {
    Matrix x;
    prinax_split split;
    Cut cut = {1, 1, 1};
    Settings settings = {}; // for the whole matrix
    Type type = Type::float64;

    int size() const { return static_cast<int>(cut.size()); }
};
std::ostream& operator<<(std::ostream& out, const Job& job);

// One rank's arguments. They are open, so that a test can change or spoil them.
struct Part {
    Part(const Job& job, int rank);
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;

    int rank;
    prinax_split split;
    Settings settings;
    Array values;
    Array scores;
    Options options = make_options(settings);
    std::optional<View> x = input(values);
    std::optional<View> scores_view = output(scores);
    std::shared_ptr<void> source; // whatever else x needs
    prinax_model* fitted = nullptr;
    prinax_model** model = &fitted;
};
using Change = std::function<void(Part&)>;

Change on_rank(int rank, const Change& change);
void make_sparse(Part& part);
void make_reader(Part& part);

// Takes the model, and the sentences of the call that has just returned.
Outcome outcome_of(prinax_status status, prinax_model* model = nullptr,
                   const Array* scores = nullptr);

Work fitting(const Job& job, const Change& change = {});
Outcomes fit_parts(const Job& job, const Change& change = {});

// Transforms the parts of job.x with the models of an earlier fit, into `components` scores.
Work transforming(const Job& job, const Outcomes& fitted, Size components,
                  prinax_whitening whitening = PRINAX_WHITEN_AS_FITTED, const Change& change = {});

// Pushes each rank's rows to its own stream, and solves.
Work solving(const Job& job, const Change& change = {});

Model model_in(const Outcome& outcome);
Array scores_in(const std::vector<double>& scores, Size rows, Type type);

// The model of the whole matrix. Throws unless all succeeded, and agree bit for bit on all that
// they share.
Model whole_model(const Job& job, const Outcomes& outcomes);

// Whether the whole model, and the scores if there are any, meet the contract.
testing::AssertionResult accepted(const Job& job, const Outcomes& outcomes);
testing::AssertionResult accepted(const Job& job, const Outcomes& outcomes, const Oracle& oracle);

// Fits x in both splits, on every direct route and the automatic one, taking the cuts in turn.
void expect_group_contract(const Matrix& x, const Settings& settings = {},
                           Type type = Type::float64, const Change& change = {});

// Whether all ranks have this status, one sentence that holds the phrases, and no model.
testing::AssertionResult refused_by_all(const Outcomes& outcomes, prinax_status status,
                                        std::initializer_list<std::string> phrases);

} // namespace tests
