#include "batch/single_fitter.hpp"

#include <cmath>

#include "batch/count.hpp"
#include "fit/fit.hpp"
#include "kernels/copy.hpp"
#include "model/transform.hpp"
#include "source/dense_source.hpp"

namespace prinax {
namespace {

// A memory failure or a fault of ours ends the whole call.
bool spoils_one_problem(Fault fault) {
    return fault == Fault::argument || fault == Fault::data || fault == Fault::solver;
}

void fill(const MutableView& out, const double value) {
    copy({view_of(&value, out.rows, out.columns, 0, 0)}, {out});
}

// Copies into the leading rows of `out`, and fills the others with zeros.
void write(const View& values, const MutableView& out, const char* name) {
    if (!copy({values}, {out.row_range(0, values.rows)})) fail_output_overflow(name, out);
    fill(out.row_range(values.rows, out.rows - values.rows), 0);
}

View column_of(const Buffer<double>& values, Index count) {
    return view_of(values.data(), count, 1, 1, 1);
}

} // namespace

SingleFitter::SingleFitter(const Problems& problems, const Options& options,
                           const BatchOutputs& outputs)
    : problems_(problems), options_(options), outputs_(outputs), fit_options_(options) {
    fit_options_.threads = 1;
    fit_options_.progress = {};
    fit_options_.rule = Rule::none;
}

// Calls work(problem i as one matrix), with the arena in use.
template <class Work>
void SingleFitter::with_matrix(Index i, const Work& work) {
    arena_.reserve(arena_.demand());
    const Arena::Use use(arena_);
    const Index n = problems_.rows(i), p = problems_.columns();
    if (!problems_.lists) return work(problems_.stack.matrix(i, n));
    const Type type = problems_.type();
    Buffer<char> rows(n * p * bytes_in(type));
    with_type(type,
              [&]<class T>(T) { problems_.gather<T>(i, reinterpret_cast<T*>(rows.data()), p, 1); });
    work(View{rows.data(), type, n, p, p, 1});
}

bool SingleFitter::fit(Index i) {
    std::optional<Fault> fault;
    with_matrix(i, [&](const View& x) {
        try {
            fault = plain_fault(x);
            if (!fault) fit_or_throw(i, x);
        } catch (const Error& error) {
            if (!spoils_one_problem(error.fault())) throw;
            fault = error.fault();
        }
    });
    if (fault) write_failure(i, *fault);
    return !fault;
}

Report SingleFitter::explain(Index i) {
    try {
        with_matrix(i, [&](const View& x) { fit_or_throw(i, x); });
    } catch (const Error& error) {
        write_failure(i, error.fault());
        return error.report();
    }
    fail(Fault::internal, "problem ", Position{i}, " failed only once");
}

// The usual faults of a point cloud, found without the cost of an exception.
std::optional<Fault> SingleFitter::plain_fault(const View& x) const {
    if (options_.missing != Missing::error || !std::isnan(options_.fill_value) ||
        !options_.column_weights.empty())
        return {};
    if (static_cast<double>(x.rows) <= options_.ddof || x.rows < options_.components)
        return Fault::argument;
    // A point that was not measured has NaN in every column.
    for (Index i = 0; i < x.rows; ++i)
        if (!std::isfinite(x(i, 0))) return Fault::data;
    return {};
}

Index SingleFitter::count_kept(const Results& results) const {
    if (options_.fraction > 0 && results.ratios[0] == 0) return 0;
    if (options_.rule == Rule::none) return results.components();
    Buffer<double> ratios = results.ratios.copy();
    for (Index j = 0; j < ratios.size(); ++j)
        if (results.null_components[j]) ratios[j] = 0;
    return kept_by_rule(options_, std::move(ratios), results.column_ratios.copy(), results.rows);
}

void SingleFitter::fit_or_throw(Index i, const View& x) const {
    DenseSource source(x, 1);
    const Model model = prinax::fit(source, fit_options_, {});
    const Results& results = model.results();
    const Index k = count_kept(results), most = outputs_.components;
    const Index n = x.rows, p = x.columns;

    if (const auto& out = outputs_.variances)
        write(column_of(results.variances, k), out->matrix(i, 1).transposed(), "variances");
    if (const auto& out = outputs_.axes)
        write(results.axes.view().column_range(0, k).transposed(), out->matrix(i, most), "axes");
    if (const auto& out = outputs_.means)
        write(column_of(results.means, p), out->matrix(i, 1).transposed(), "means");
    if (const auto& out = outputs_.scores) {
        const MutableView scores = out->matrix(problems_.place(i), n);
        if (k > 0) transform(model, source, scores.column_range(0, k), options_.whiten);
        fill(scores.column_range(k, most - k), 0);
    }
    if (const auto& out = outputs_.projection) {
        const MutableView projection = out->matrix(problems_.place(i), n);
        if (k > 0)
            project(model, source, projection, k);
        else
            write(view_of(results.center.data(), n, p, 0, 1), projection, "projection");
    }
    const std::uint8_t* const nulls = results.null_components.data();
    outputs_.record(i, k, std::count(nulls, nulls + k, 0));
}

void SingleFitter::write_failure(Index i, Fault fault) const {
    for (const auto* out : {&outputs_.variances, &outputs_.axes, &outputs_.means})
        if (*out) fill((*out)->matrix(i, (*out)->first.rows), NAN);
    for (const auto* out : {&outputs_.scores, &outputs_.projection})
        if (*out) fill((*out)->matrix(problems_.place(i), problems_.rows(i)), NAN);
    outputs_.record(i, 0, 0, static_cast<int>(fault));
}

} // namespace prinax
