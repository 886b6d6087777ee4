// How to fit, and how to apply a model.
#ifndef PRINAX_OPTIONS_HPP
#define PRINAX_OPTIONS_HPP

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "handle.hpp"
#include "matrix.hpp"

namespace prinax::inline v0 {

enum class Route : std::uint8_t {
    automatic = PRINAX_ROUTE_AUTO,
    covariance = PRINAX_ROUTE_COVARIANCE,
    gram = PRINAX_ROUTE_GRAM,
    svd = PRINAX_ROUTE_SVD,
    krylov = PRINAX_ROUTE_KRYLOV
};

enum class Eigensolver : std::uint8_t {
    automatic = PRINAX_EIGENSOLVER_AUTO,
    lapack = PRINAX_EIGENSOLVER_LAPACK
};

// Where a model's centre or its scales came from.
enum class Adjustment : std::uint8_t {
    none = PRINAX_ADJUSTMENT_NONE,
    fitted = PRINAX_ADJUSTMENT_FITTED,
    given = PRINAX_ADJUSTMENT_GIVEN
};

enum class Rule : std::uint8_t {
    mle = PRINAX_RULE_MLE,
    parallel = PRINAX_RULE_PARALLEL,
    gavish_donoho = PRINAX_RULE_GAVISH_DONOHO
};

enum class Missing : std::uint8_t {
    error = PRINAX_MISSING_ERROR,
    drop = PRINAX_MISSING_DROP,
    impute = PRINAX_MISSING_IMPUTE
};

// Is given the share of a pass that is done, and returns whether to go on. An exception that it
// throws comes out of the fit.
using Progress = std::function<bool(int pass, double done)>;

namespace detail {

inline std::int32_t report_progress(void* progress, std::int32_t pass, double done) noexcept {
    return shielded([&] { return (*static_cast<const Progress*>(progress))(pass, done); });
}

} // namespace detail

// While one lives, this thread's calls on models report to it: varimax, and the filling of gaps.
// Scopes do not nest: the end of any one ends the reports.
class ProgressScope {
public:
    explicit ProgressScope(Progress progress) : progress_(std::move(progress)) {
        prinax_set_progress(progress_ ? detail::report_progress : nullptr, &progress_);
    }
    ProgressScope(const ProgressScope&) = delete;
    ProgressScope& operator=(const ProgressScope&) = delete;
    ~ProgressScope() { prinax_set_progress(nullptr, nullptr); }

private:
    Progress progress_;
};

// How to fit. Name the fields that you set: {.components = 2, .scale = true}.
struct Options {
    using SwitchOrVector = std::variant<bool, std::vector<double>>;

    Index components = 0; // 0 keeps all
    std::optional<double> fraction = std::nullopt;
    std::optional<Rule> rule = std::nullopt;
    std::int64_t seed = 0;
    SwitchOrVector center = true;
    SwitchOrVector scale = false;
    std::vector<double> row_weights = {};
    std::vector<double> column_weights = {}; // the square roots of areas or masses; 0 masks
    Missing missing = Missing::error;
    double fill_value = std::numeric_limits<double>::quiet_NaN();
    int iterations = 1000;
    double ddof = 1;
    bool whiten = false;
    int threads = 0;
    Route route = Route::automatic;
    Eigensolver eigensolver = Eigensolver::automatic;
    std::vector<std::string> column_names = {};
    Progress progress = {};
    Index max_rank = 0; // of a stream that is opened with these; 0 opens an exact one
    bool keep_scores = false;
};

// How to apply a model.
struct Apply {
    Index components = 0;                      // the leading ones; 0 uses all
    std::optional<bool> whiten = std::nullopt; // as fitted, unless set
    int threads = 0;
};

namespace detail {

// Options as the C API takes them, with the callback to which they point.
class OptionsHandle {
public:
    explicit OptionsHandle(const Options& options) {
        prinax_options* const c = get();
        set_components(options);
        check(prinax_options_set_seed(c, options.seed));
        set(options.center, prinax_options_set_center, prinax_options_set_center_vector);
        set(options.scale, prinax_options_set_scale, prinax_options_set_scale_vector);
        set(options.row_weights, prinax_options_set_row_weights);
        set(options.column_weights, prinax_options_set_column_weights);
        check(prinax_options_set_missing(c, static_cast<prinax_missing>(options.missing)));
        check(prinax_options_set_fill_value(c, options.fill_value));
        check(prinax_options_set_iterations(c, options.iterations));
        check(prinax_options_set_ddof(c, options.ddof));
        check(prinax_options_set_whiten(c, options.whiten ? 1 : 0));
        check(prinax_options_set_threads(c, options.threads));
        check(prinax_options_set_route(c, static_cast<prinax_route>(options.route)));
        check(prinax_options_set_eigensolver(c,
                                             static_cast<prinax_eigensolver>(options.eigensolver)));
        check(prinax_options_set_max_rank(c, options.max_rank));
        check(prinax_options_set_keep_scores(c, options.keep_scores ? 1 : 0));
        set_column_names(options.column_names);
        if (!options.progress) return;
        progress_ = std::make_unique<Progress>(options.progress);
        check(prinax_options_set_progress(c, report_progress, progress_.get()));
    }

    prinax_options* get() const noexcept { return handle_.get(); }

private:
    void set_components(const Options& options) {
        if (options.components != 0 && options.fraction)
            throw Error(Status::argument, "give components or fraction, not both");
        if (options.rule && (options.components != 0 || options.fraction))
            throw Error(Status::argument, "give a rule, or components or fraction, not both");
        if (options.rule)
            check(prinax_options_set_rule(get(), static_cast<prinax_rule>(*options.rule)));
        else if (options.fraction)
            check(prinax_options_set_fraction(get(), *options.fraction));
        else
            check(prinax_options_set_components(get(), options.components));
    }

    void set(const std::vector<double>& values, auto set_vector) {
        check(set_vector(get(), values.data(), std::ssize(values)));
    }

    void set(const Options::SwitchOrVector& value, auto set_switch, auto set_vector) {
        if (const bool* enabled = std::get_if<bool>(&value))
            check(set_switch(get(), *enabled));
        else
            set(std::get<std::vector<double>>(value), set_vector);
    }

    void set_column_names(const std::vector<std::string>& names) {
        std::vector<const char*> strings;
        strings.reserve(names.size());
        for (const auto& name : names) strings.push_back(c_string(name, "a column name"));
        check(prinax_options_set_column_names(get(), strings.data(), std::ssize(strings)));
    }

    Owner<prinax_options> handle_ = own(prinax_options_free, prinax_options_create);
    std::unique_ptr<Progress> progress_;
};

inline OptionsHandle to_c(const Options& options) { return OptionsHandle(options); }

inline prinax_whitening to_c(std::optional<bool> whiten) {
    if (!whiten) return PRINAX_WHITEN_AS_FITTED;
    return *whiten ? PRINAX_WHITEN_YES : PRINAX_WHITEN_NO;
}

} // namespace detail

} // namespace prinax::inline v0

#endif // PRINAX_OPTIONS_HPP
