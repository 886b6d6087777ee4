#include "group/parts.hpp"

#include <numeric>

#include "group/slices.hpp"
#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sparse.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

bool by_rows(const Job& job) { return job.split == PRINAX_SPLIT_ROWS; }

Range own_range(const Job& job, int rank) {
    return range_of(job.cut, rank, by_rows(job) ? job.x.rows() : job.x.columns());
}

template <class T>
void keep(std::vector<T>& values, Range range) {
    if (values.empty()) return;
    values = std::vector(values.begin() + range.first, values.begin() + range.first + range.count);
}

Settings own_settings(const Job& job, int rank) {
    Settings own = job.settings;
    const Range range = own_range(job, rank);
    own.threads = 1;
    if (by_rows(job)) {
        keep(own.row_weights, range);
    } else {
        for (auto* values : {&own.center_vector, &own.scale_vector, &own.column_weights})
            keep(*values, range);
        keep(own.names, range);
    }
    return own;
}

Matrix own_values(const Job& job, int rank) {
    const Range range = own_range(job, rank);
    if (by_rows(job)) return row_range(job.x, range.first, range.count);
    return tabulate(job.x.rows(), range.count,
                    [&](Size i, Size j) { return job.x(i, range.first + j); });
}

Size most_components(const Job& job) {
    return job.settings.components > 0 ? job.settings.components
                                       : std::min(job.x.rows(), job.x.columns());
}

const prinax_view* pointer_to(const std::optional<View>& view) { return view ? &*view : nullptr; }

bool same_bits(const std::vector<double>& a, const std::vector<double>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

std::vector<double> whole_scores(const Job& job, const Outcomes& outcomes) {
    std::vector<double> scores;
    for (const Outcome& outcome : outcomes)
        if (by_rows(job) || scores.empty())
            scores.insert(scores.end(), outcome.scores.begin(), outcome.scores.end());
        else if (!outcome.scores.empty() && !same_bits(scores, outcome.scores))
            throw std::runtime_error("the ranks' scores differ");
    return scores;
}

} // namespace

Cut cut_number(Size number) {
    const std::array<Cut, cut_count> cuts{
        {{1, 1}, {0, 3, 1}, {5, 0, 1, 2}, {1}, {1, 1, 1, 1}, {0, 0, 1, 0}, {1, 1000, 0}}};
    return cuts[number % cut_count];
}

Range range_of(const Cut& cut, int rank, Size length) {
    const Size total = std::reduce(cut.begin(), cut.end());
    const auto start = [&](int of) {
        return (std::reduce(cut.begin(), cut.begin() + of) * length + total - 1) / total;
    };
    return {start(rank), start(rank + 1) - start(rank)};
}

std::ostream& operator<<(std::ostream& out, const Job& job) {
    return out << job.x.rows() << " x " << job.x.columns() << ", " << job.type << ", "
               << (by_rows(job) ? "rows" : "columns") << " cut " << testing::PrintToString(job.cut)
               << ", " << job.settings;
}

Part::Part(const Job& job, int rank)
    : rank(rank), split(job.split), settings(own_settings(job, rank)),
      values(own_values(job, rank), job.type, layout_number(rank + job.size())),
      scores(values.rows(), most_components(job), result_type(job.type), layout_number(2 * rank)) {}

Change on_rank(int rank, const Change& change) {
    return [=](Part& part) {
        if (part.rank == rank) change(part);
    };
}

void make_sparse(Part& part) {
    const auto sparse = std::make_shared<Sparse>(part.values.values(), part.values.type(),
                                                 format_number(part.rank + part.settings.route));
    part.x = sparse->view();
    part.source = sparse;
}

void make_reader(Part& part) {
    const auto reader = std::make_shared<Reader>(part.values, part.rank + part.settings.route);
    part.x = reader->view();
    part.source = reader;
}

Outcome outcome_of(prinax_status status, prinax_model* model, const Array* scores) {
    Outcome outcome{status, prinax_last_error(), prinax_last_error_one_based()};
    if (const Model owner{model}) outcome.model = saved(model);
    if (!scores) return outcome;
    EXPECT_TRUE(scores->gaps_untouched());
    for (Size i = 0; i < scores->rows(); ++i)
        for (Size j = 0; j < scores->columns(); ++j) outcome.scores.push_back((*scores)(i, j));
    return outcome;
}

Work fitting(const Job& job, const Change& change) {
    return [=](const Rank& rank) {
        Part part(job, rank.number);
        if (change) change(part);
        const prinax_status status = rank.fit(part.split, pointer_to(part.x), part.options.get(),
                                              part.model, pointer_to(part.scores_view));
        return outcome_of(status, part.fitted, part.scores_view ? &part.scores : nullptr);
    };
}

Outcomes fit_parts(const Job& job, const Change& change) {
    return on_ranks(job.size(), fitting(job, change));
}

Work transforming(const Job& job, const Outcomes& fitted, Size components,
                  prinax_whitening whitening, const Change& change) {
    const Job rows{job.x, job.split, job.cut, {.components = components}, job.type};
    return [=](const Rank& rank) {
        Part part(rows, rank.number);
        if (change) change(part);
        const Model model = model_in(fitted[rank.number]);
        const prinax_status status =
            rank.transform(model.get(), pointer_to(part.x), pointer_to(part.scores_view),
                           part.settings.components, whitening, 1);
        return outcome_of(status, nullptr, &part.scores);
    };
}

Work solving(const Job& job, const Change& change) {
    return [=](const Rank& rank) {
        Part part(job, rank.number);
        if (change) change(part);
        const Stream stream = part.x ? streamed(part.values, 7, part.settings) : nullptr;
        const Bytes before = stream ? saved(stream) : Bytes();
        part.settings.row_weights.clear();
        const Options options = make_options(part.settings);
        const prinax_status status = rank.solve(stream.get(), options.get(), part.model);
        Outcome outcome = outcome_of(status, part.fitted);
        EXPECT_TRUE(!stream || saved(stream) == before) << "the stream has changed";
        return outcome;
    };
}

Model model_in(const Outcome& outcome) {
    prinax_model* model = nullptr;
    if (!outcome.model.empty())
        require_ok(
            prinax_model_load_buffer(outcome.model.data(), std::ssize(outcome.model), &model));
    return Model(model);
}

Array scores_in(const std::vector<double>& scores, Size rows, Type type) {
    const Size columns = std::ssize(scores) / rows;
    return Array(tabulate(rows, columns, [&](Size i, Size j) { return scores[i * columns + j]; }),
                 result_type(type));
}

Model whole_model(const Job& job, const Outcomes& outcomes) {
    std::vector<Bytes> slices;
    for (int rank = 0; rank < job.size(); ++rank) {
        const Outcome& outcome = outcomes[rank];
        if (outcome.status != PRINAX_OK || !outcome.sentence.empty())
            throw std::runtime_error("status " + std::to_string(outcome.status) + ": " +
                                     outcome.sentence);
        if (by_rows(job) && outcome.model != outcomes[0].model)
            throw std::runtime_error("the ranks' models differ");
        const Model model = model_in(outcome);
        const Range own = by_rows(job) ? Range{0, job.x.columns()} : own_range(job, rank);
        if (prinax_model_whole_columns(model.get()) != job.x.columns() ||
            prinax_model_first_column(model.get()) != own.first ||
            prinax_model_columns(model.get()) != own.count)
            throw std::runtime_error("a model has the wrong columns");
        slices.push_back(outcome.model);
    }
    return model_in({.model = by_rows(job) ? slices[0] : joined(slices)});
}

testing::AssertionResult accepted(const Job& job, const Outcomes& outcomes, const Oracle& oracle) {
    try {
        const Model model = whole_model(job, outcomes);
        const std::vector<double> values = whole_scores(job, outcomes);
        const Array scores = scores_in(values, job.x.rows(), job.type);
        return oracle.accepts(model.get(), job.settings, values.empty() ? nullptr : &scores)
               << "\n  " << job << "; route " << prinax_model_route(model.get());
    } catch (const std::runtime_error& error) {
        return testing::AssertionFailure() << error.what() << "\n  " << job;
    }
}

testing::AssertionResult accepted(const Job& job, const Outcomes& outcomes) {
    if (!is_judge()) return testing::AssertionSuccess();
    return accepted(job, outcomes, Oracle(job.x, job.type, job.settings));
}

void expect_group_contract(const Matrix& x, const Settings& settings, Type type,
                           const Change& change) {
    std::optional<Oracle> oracle;
    if (is_judge()) oracle.emplace(x, type, settings);
    Size turn = x.rows() + 3 * x.columns() + settings.components;
    for (const prinax_split split : both_splits)
        for (const prinax_route route :
             {PRINAX_ROUTE_AUTO, PRINAX_ROUTE_COVARIANCE, PRINAX_ROUTE_GRAM, PRINAX_ROUTE_SVD}) {
            Job job{x, split, cut_number(turn++), settings, type};
            job.settings.route = route;
            const Outcomes outcomes = fit_parts(job, change);
            EXPECT_TRUE(oracle ? accepted(job, outcomes, *oracle) : testing::AssertionSuccess());
        }
}

testing::AssertionResult refused_by_all(const Outcomes& outcomes, prinax_status status,
                                        std::initializer_list<std::string> phrases) {
    const Outcome& first = outcomes[0];
    for (const Outcome& outcome : outcomes) {
        if (outcome.status != first.status || outcome.sentence != first.sentence ||
            outcome.one_based != first.one_based)
            return testing::AssertionFailure()
                   << "one rank has " << first.status << " \"" << first.sentence << "\", another "
                   << outcome.status << " \"" << outcome.sentence << '"';
        if (!outcome.model.empty()) return testing::AssertionFailure() << "a rank has a model";
    }
    prinax_set_last_error(first.sentence.c_str());
    return refused(first.status, status, phrases);
}

} // namespace tests
