// A failure on one rank is the same failure on all, and no rank is left waiting.
#include <cmath>

#include "group/parts.hpp"
#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sparse.hpp"

namespace tests {
namespace {

// Tall and wide, in both splits, over three ranks. The spectrum calls for several passes.
std::vector<Job> jobs() {
    std::vector<Job> all;
    Random random(1);
    for (const auto& [n, p] : {std::pair(24, 9), {9, 24}})
        for (const prinax_split split : both_splits)
            all.push_back({with_spectrum(n, p, geometric(9, 1e9), random), split});
    return all;
}

void expect_shared(const Change& mistake, prinax_status status,
                   std::initializer_list<std::string> phrases) {
    for (const Job& job : jobs())
        for (const int rank : {0, 2})
            EXPECT_TRUE(refused_by_all(fit_parts(job, on_rank(rank, mistake)), status, phrases))
                << "on rank " << rank << " of " << job;
}

void expect_bad_argument(const Change& mistake, std::initializer_list<std::string> phrases) {
    expect_shared(mistake, PRINAX_ERROR_ARGUMENT, phrases);
}

// Changes a rank's settings, and asks for no scores, whose shape might then be the first fault.
Change with(const std::function<void(Settings&)>& change) {
    return [=](Part& part) {
        change(part.settings);
        part.options = make_options(part.settings);
        part.scores_view.reset();
    };
}

TEST(GroupFailure, ABadValueIsNamedByItsPlaceInTheWholeMatrix) {
    for (Job job : jobs())
        for (const Change& kind : {Change(), Change(make_reader), Change(make_sparse)})
            for (const auto& [value, name] : {std::pair(NAN, "NaN"), {INFINITY, "Inf"}}) {
                job.x(7, 8) = value;
                job.cut = {0, 1, 4, 1};
                const Outcomes outcomes = fit_parts(job, kind);
                EXPECT_TRUE(refused_by_all(outcomes, PRINAX_ERROR_DATA, {name, "row 7, column 8"}))
                    << job;
                EXPECT_NE(outcomes[0].one_based.find("row 8, column 9"), std::string::npos);
            }
}

TEST(GroupFailure, BadValuesOnSeveralRanksGiveOneSentence) {
    for (Job job : jobs()) {
        job.x(1, 1) = job.x(8, 8) = NAN;
        EXPECT_TRUE(refused_by_all(fit_parts(job), PRINAX_ERROR_DATA, {"row 1, column 1"})) << job;
    }
}

TEST(GroupFailure, VariancesThatOverflowAreRefused) {
    for (Job job : jobs()) {
        job.x(8, 8) = 1e200;
        EXPECT_TRUE(refused_by_all(fit_parts(job), PRINAX_ERROR_DATA, {"overflow"})) << job;
    }
}

TEST(GroupFailure, ScoresTooLargeForOneRanksOutputAreRefused) {
    for (Job job : jobs()) {
        job.x = times(job.x, 1e100);
        const Outcomes outcomes =
            fit_parts(job, on_rank(1, [](Part& part) {
                          part.scores =
                              Array(part.scores.rows(), part.scores.columns(), Type::float32);
                          part.scores_view = output(part.scores);
                      }));
        EXPECT_TRUE(refused_by_all(outcomes, PRINAX_ERROR_DATA, {})) << job;
    }
}

// Arranges a failure after 0, 1, 2... good steps, on ranks 0 and 1, until the fit has no more.
void expect_failure_at_each_step(const Job& job, const std::function<void(Part&, int)>& arrange,
                                 prinax_status status, const std::string& phrase) {
    int step = 0;
    for (; step < 100; ++step) {
        const Outcomes outcomes =
            fit_parts(job, on_rank(step % 2, [&](Part& part) { arrange(part, step / 2); }));
        if (outcomes[0].status == PRINAX_OK) {
            EXPECT_TRUE(accepted(job, outcomes));
            break;
        }
        EXPECT_TRUE(refused_by_all(outcomes, status, {phrase})) << "step " << step << ", " << job;
    }
    EXPECT_TRUE(step >= 4 && step < 100) << step << " steps in " << job;
}

TEST(GroupFailure, AReaderMayFailAtAnyRequest) {
    const auto arrange = [](Part& part, int good) {
        make_reader(part);
        static_cast<Reader*>(part.source.get())->meddle = [good](prinax_view&) mutable {
            return good-- > 0 ? 0 : 5;
        };
    };
    for (const Job& job : jobs())
        expect_failure_at_each_step(job, arrange, PRINAX_ERROR_IO, "read");
}

TEST(GroupFailure, OneRankMayCancelAtAnyPass) {
    const auto arrange = [](Part& part, int good) {
        part.source = std::make_shared<int>(good);
        const prinax_progress report = [](void* last, int32_t pass, double) -> int32_t {
            return pass > *static_cast<int*>(last);
        };
        require_ok(prinax_options_set_progress(part.options.get(), report, part.source.get()));
    };
    for (const Job& job : jobs())
        expect_failure_at_each_step(job, arrange, PRINAX_ERROR_CANCELLED, "");
}

TEST(GroupFailure, ANullPointerIsShared) {
    expect_bad_argument([](Part& part) { part.x.reset(); }, {"x is"});
    expect_bad_argument([](Part& part) { part.model = nullptr; }, {"model is"});
    expect_bad_argument([](Part& part) { part.x->data = nullptr; }, {"x"});
}

TEST(GroupFailure, AWrongShapeIsShared) {
    expect_bad_argument(
        [](Part& part) {
            --(part.split == PRINAX_SPLIT_ROWS ? part.x->columns : part.x->rows);
            part.scores_view.reset();
        },
        {"rank"});
    expect_bad_argument([](Part& part) { part.x->rows = -1; }, {"-1"});
    expect_bad_argument([](Part& part) { --part.scores_view->rows; }, {"scores"});
    expect_bad_argument([](Part& part) { --part.scores_view->columns; }, {"scores"});
}

TEST(GroupFailure, AWrongTypeIsShared) {
    expect_bad_argument([](Part& part) { part.x->type = 99; }, {"type"});
    expect_bad_argument([](Part& part) { part.x->type = 99; }, {"type"});
}

TEST(GroupFailure, ASparseIndexOutOfRangeIsShared) {
    expect_bad_argument(
        [](Part& part) {
            make_sparse(part);
            Sparse& sparse = *static_cast<Sparse*>(part.source.get());
            sparse.indices[0] = 1000;
            part.x = sparse.view();
        },
        {"1000"});
}

TEST(GroupFailure, AWrongSplitIsShared) {
    expect_bad_argument([](Part& part) { part.split = 7; }, {"split"});
    expect_bad_argument([](Part& part) { part.split = 3 - part.split; }, {"split"});
}

TEST(GroupFailure, OptionsThatDifferAreRefused) {
    const std::vector<std::function<void(Settings&)>> differences{
        [](Settings& s) { s.components = 2; },
        [](Settings& s) { s.fraction = 0.5; },
        [](Settings& s) { s.center = false; },
        [](Settings& s) { s.scale = true; },
        [](Settings& s) { s.ddof = 0; },
        [](Settings& s) { s.whiten = true; },
        [](Settings& s) { s.route = PRINAX_ROUTE_SVD; },
        [](Settings& s) { s.missing = PRINAX_MISSING_DROP; },
        [](Settings& s) { s.fill_value = 1e30; }};
    for (const auto& difference : differences) {
        SCOPED_TRACE(&difference - differences.data());
        expect_bad_argument(with(difference), {"rank"});
    }
    expect_bad_argument(
        [](Part& part) {
            require_ok(prinax_options_set_rule(part.options.get(), PRINAX_RULE_GAVISH_DONOHO));
        },
        {"rank"});
}

TEST(GroupFailure, VectorsThatAllRanksShareMustBeEqual) {
    for (Job job : jobs()) {
        const bool by_rows = job.split == PRINAX_SPLIT_ROWS;
        for (const auto vector : {&Settings::center_vector, &Settings::scale_vector,
                                  &Settings::column_weights, &Settings::row_weights}) {
            if (by_rows == (vector == &Settings::row_weights)) continue;
            job.settings = {};
            (job.settings.*vector).assign(by_rows ? job.x.columns() : job.x.rows(), 2);
            const Change change = with([&](Settings& s) { (s.*vector).back() = 3; });
            EXPECT_TRUE(
                refused_by_all(fit_parts(job, on_rank(1, change)), PRINAX_ERROR_ARGUMENT, {"rank"}))
                << job;
        }
    }
}

TEST(GroupFailure, NamesThatAllRanksShareMustBeEqual) {
    const Job job{b_stacked(3), PRINAX_SPLIT_ROWS, {1, 1}, {.names = {"a", "b", "c"}}};
    const Change change = with([](Settings& s) { s.names[2] = "d"; });
    EXPECT_TRUE(refused_by_all(fit_parts(job, on_rank(1, change)), PRINAX_ERROR_ARGUMENT, {}));
}

TEST(GroupFailure, AVectorOfTheWrongLengthIsShared) {
    expect_bad_argument(with([](Settings& s) { s.row_weights.assign(50, 1); }), {});
    expect_bad_argument(with([](Settings& s) { s.column_weights.assign(50, 1); }), {});
}

TEST(GroupFailure, WhatTheWholeMatrixCannotGiveIsRefused) {
    for (const prinax_split split : both_splits) {
        const auto refusal = [&](const Matrix& x, const Settings& settings, const char* phrase) {
            return refused_by_all(fit_parts({x, split, {1, 1, 1}, settings}), PRINAX_ERROR_ARGUMENT,
                                  {phrase});
        };
        EXPECT_TRUE(refusal(Matrix(0, 5), {}, "row"));
        EXPECT_TRUE(refusal(Matrix(5, 0), {}, "column"));
        EXPECT_TRUE(refusal(Matrix(1, 5), {}, "ddof"));
        EXPECT_TRUE(refusal(b_stacked(2), {.components = 4}, "components"));
        EXPECT_TRUE(
            refusal(b_stacked(2), {.components = 1, .missing = PRINAX_MISSING_IMPUTE}, "imput"));
    }
}

TEST(GroupFailure, TheGroupWorksAfterAFailure) {
    for (const Job& job : jobs()) {
        const Work spoiled = fitting(job, on_rank(1, [](Part& p) { p.values.set(0, 0, NAN); }));
        EXPECT_TRUE(accepted(job, on_ranks(job.size(), [&](const Rank& rank) {
                                 EXPECT_EQ(spoiled(rank).status, PRINAX_ERROR_DATA);
                                 return fitting(job)(rank);
                             })));
    }
}

TEST(GroupFailure, EveryRankGetsTheFieldsOfTheWholeMatrix) {
    Job job{ordinary_data(9, 6), PRINAX_SPLIT_ROWS};
    job.x(7, 5) = NAN;
    for (const prinax_split split : both_splits) {
        job.split = split;
        const Work work = fitting(job);
        on_ranks(job.size(), [&](const Rank& rank) {
            Outcome outcome = work(rank);
            const prinax_error_fields& fields = *prinax_last_error_fields();
            EXPECT_EQ(std::tuple(fields.reason, fields.row, fields.column),
                      std::tuple(PRINAX_REASON_GAP, 7, 5));
            return outcome;
        });
    }
}

} // namespace
} // namespace tests
