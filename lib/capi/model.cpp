#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "capi/views.hpp"
#include "kernels/copy.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

static_assert(static_cast<int>(Adjustment::none) == PRINAX_ADJUSTMENT_NONE &&
              static_cast<int>(Adjustment::fitted) == PRINAX_ADJUSTMENT_FITTED &&
              static_cast<int>(Adjustment::given) == PRINAX_ADJUSTMENT_GIVEN);

// A null handle reads as a model with nothing in it.
const Results& results_of(const prinax_model* model) {
    static const Results nothing;
    return model ? model->model.results() : nothing;
}

} // namespace

void prinax_model_free(prinax_model* model) { delete model; }

int64_t prinax_model_rows(const prinax_model* model) { return results_of(model).rows; }

int64_t prinax_model_columns(const prinax_model* model) { return results_of(model).columns(); }

int64_t prinax_model_components(const prinax_model* model) {
    return results_of(model).components();
}

int64_t prinax_model_dropped_rows(const prinax_model* model) {
    return results_of(model).dropped_rows;
}

double prinax_model_total_weight(const prinax_model* model) {
    return results_of(model).total_weight;
}

int64_t prinax_model_whole_columns(const prinax_model* model) {
    return results_of(model).whole_columns;
}

int64_t prinax_model_first_column(const prinax_model* model) {
    return results_of(model).first_column;
}

int64_t prinax_model_rank(const prinax_model* model) { return model ? model->model.rank() : 0; }

prinax_type prinax_model_type(const prinax_model* model) {
    return model ? static_cast<prinax_type>(results_of(model).type) : 0;
}

prinax_route prinax_model_route(const prinax_model* model) {
    return static_cast<prinax_route>(results_of(model).route);
}

int32_t prinax_model_passes(const prinax_model* model) { return results_of(model).passes; }

int32_t prinax_model_whitens(const prinax_model* model) { return results_of(model).whiten; }

double prinax_model_ddof(const prinax_model* model) { return results_of(model).ddof; }

prinax_missing prinax_model_missing(const prinax_model* model) {
    return static_cast<prinax_missing>(results_of(model).missing);
}

double prinax_model_fill_value(const prinax_model* model) { return results_of(model).fill_value; }

prinax_adjustment prinax_model_centering(const prinax_model* model) {
    return static_cast<prinax_adjustment>(results_of(model).centering);
}

prinax_adjustment prinax_model_scaling(const prinax_model* model) {
    return static_cast<prinax_adjustment>(results_of(model).scaling);
}

double prinax_model_total_variance(const prinax_model* model) {
    return results_of(model).total_variance;
}

double prinax_model_noise_variance(const prinax_model* model) {
    return results_of(model).noise_variance;
}

double prinax_model_variance_bound(const prinax_model* model) {
    return results_of(model).variance_bound;
}

const double* prinax_model_stream_scores(const prinax_model* model) {
    const Matrix& scores = results_of(model).stream_scores;
    return scores.columns() > 0 ? scores.data() : nullptr;
}

const double* prinax_model_axes(const prinax_model* model) { return results_of(model).axes.data(); }

const double* prinax_model_variances(const prinax_model* model) {
    return results_of(model).variances.data();
}

const double* prinax_model_singular_values(const prinax_model* model) {
    return results_of(model).singular_values.data();
}

const double* prinax_model_ratios(const prinax_model* model) {
    return results_of(model).ratios.data();
}

const double* prinax_model_means(const prinax_model* model) {
    return results_of(model).means.data();
}

const double* prinax_model_center(const prinax_model* model) {
    return results_of(model).center.data();
}

const double* prinax_model_scales(const prinax_model* model) {
    return results_of(model).scales.data();
}

const double* prinax_model_column_weights(const prinax_model* model) {
    return results_of(model).column_weights.data();
}

const double* prinax_model_column_variances(const prinax_model* model) {
    return results_of(model).column_variances.data();
}

const double* prinax_model_column_ratios(const prinax_model* model) {
    return results_of(model).column_ratios.data();
}

const double* prinax_model_cumulative_ratios(const prinax_model* model) {
    return model ? model->model.cumulative_ratios().data() : nullptr;
}

const uint8_t* prinax_model_null_components(const prinax_model* model) {
    return results_of(model).null_components.data();
}

const uint8_t* prinax_model_constant_columns(const prinax_model* model) {
    return results_of(model).constant_columns.data();
}

const char* prinax_model_column_name(const prinax_model* model, int64_t column) {
    const Results& results = results_of(model);
    if (!results.names || column < 0 || column >= results.columns()) return nullptr;
    return (*results.names)[static_cast<std::size_t>(column)].c_str();
}

prinax_status prinax_model_copy_axes(const prinax_model* model, const prinax_view* axes) {
    return guarded([&] {
        const View stored = required(model, "model").model.results().axes.view();
        copy({stored},
             {output_view(axes, "axes", stored.columns, stored.rows, stored).transposed()});
    });
}
