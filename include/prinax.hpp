// prinax for C++20: values, spans and exceptions over prinax.h, whose comments define each result.
//
//     const prinax::Model model = prinax::fit({data, n, p}, {.components = 2});
//     const prinax::Matrix scores = model.transform({data, n, p});
#ifndef PRINAX_HPP
#define PRINAX_HPP

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "prinax.h"

// The inline namespace keeps these names apart from the static library's own at link time.
namespace prinax::inline v0 {

using Index = std::int64_t;

// ---- Errors and environment ---------------------------------------------------------------------

enum class Status : std::uint8_t {
    argument = PRINAX_ERROR_ARGUMENT,
    data = PRINAX_ERROR_DATA,
    memory = PRINAX_ERROR_MEMORY,
    solver = PRINAX_ERROR_SOLVER,
    environment = PRINAX_ERROR_ENVIRONMENT,
    io = PRINAX_ERROR_IO,
    format = PRINAX_ERROR_FORMAT,
    internal = PRINAX_ERROR_INTERNAL
};

class Error : public std::runtime_error {
public:
    Error(Status status, const std::string& sentence) : runtime_error(sentence), status_(status) {}
    Status status() const noexcept { return status_; }

private:
    Status status_;
};

namespace detail {

inline void check(prinax_status status) {
    if (status != PRINAX_OK) throw Error(static_cast<Status>(status), prinax_last_error());
}

template <class Handle>
using Owner = std::unique_ptr<Handle, void (*)(Handle*)>;

// `make` is a C call that sets a handle.
template <class Handle, class Make>
Owner<Handle> own(void (*release)(Handle*), const Make& make) {
    Handle* handle = nullptr;
    check(make(&handle));
    return {handle, release};
}

inline std::size_t elements(Index rows, Index columns) {
    if (rows < 0 || columns < 0 || (columns > 0 && rows > INT64_MAX / columns))
        throw Error(Status::argument, "no matrix has shape " + std::to_string(rows) + " x " +
                                          std::to_string(columns));
    return static_cast<std::size_t>(rows * columns);
}

} // namespace detail

inline std::string_view version() noexcept { return prinax_version(); }

inline std::string_view kernel_set() {
    const char* name = nullptr;
    detail::check(prinax_kernel_set(&name));
    return name;
}

// ---- Matrices -----------------------------------------------------------------------------------

enum class Type : std::uint8_t {
    float64 = PRINAX_FLOAT64,
    float32 = PRINAX_FLOAT32,
    int8 = PRINAX_INT8,
    uint8 = PRINAX_UINT8,
    int16 = PRINAX_INT16,
    uint16 = PRINAX_UINT16,
    int32 = PRINAX_INT32,
    float16 = PRINAX_FLOAT16,
    bfloat16 = PRINAX_BFLOAT16
};
enum class Order : std::uint8_t { row_major, column_major };

// The bits of the half floats, for which C++20 has no types.
enum class Float16 : std::uint16_t {};
enum class BFloat16 : std::uint16_t {};

// How the library reads a T. Specialise it for a half float of your own, such as Eigen::half.
// clang-format off
template <class T> inline constexpr std::nullopt_t type_of = std::nullopt;
template <> inline constexpr Type type_of<double> = Type::float64;
template <> inline constexpr Type type_of<float> = Type::float32;
template <> inline constexpr Type type_of<std::int8_t> = Type::int8;
template <> inline constexpr Type type_of<std::uint8_t> = Type::uint8;
template <> inline constexpr Type type_of<std::int16_t> = Type::int16;
template <> inline constexpr Type type_of<std::uint16_t> = Type::uint16;
template <> inline constexpr Type type_of<std::int32_t> = Type::int32;
template <> inline constexpr Type type_of<Float16> = Type::float16;
template <> inline constexpr Type type_of<BFloat16> = Type::bfloat16;
// clang-format on

// What an input may hold.
template <class T>
concept Element = std::same_as<decltype(type_of<T>), const Type>;

// What a result may hold.
template <class T>
concept Real = std::same_as<T, double> || std::same_as<T, float>;

// A vector, array or span of a sparse matrix's values, and one of its indices or offsets.
template <class R>
concept Elements = std::ranges::contiguous_range<R> && Element<std::ranges::range_value_t<R>>;
template <class R>
concept Indices =
    std::ranges::contiguous_range<R> && std::signed_integral<std::ranges::range_value_t<R>> &&
    (sizeof(std::ranges::range_value_t<R>) == 4 || sizeof(std::ranges::range_value_t<R>) == 8);

// A matrix in memory that describes itself as Eigen's matrices, blocks and maps do.
template <class M>
concept Strided = requires(M& matrix) {
    *matrix.data();
    matrix.rows(), matrix.cols(), matrix.rowStride(), matrix.colStride();
};

// A sparse matrix that describes itself as Eigen's do.
template <class M>
concept Compressed = requires(const M& matrix) {
    matrix.valuePtr(), matrix.innerIndexPtr(), matrix.outerIndexPtr(), matrix.isCompressed();
};

// A result that owns its elements, in row-major order.
template <Real T = double>
class Matrix {
public:
    Matrix() = default;
    Matrix(Index rows, Index columns)
        : rows_(rows), columns_(columns), values_(detail::elements(rows, columns)) {}

    Index rows() const noexcept { return values_.empty() && columns_ > 0 ? 0 : rows_; } // if moved
    Index columns() const noexcept { return columns_; }
    T* data() noexcept { return values_.data(); }
    const T* data() const noexcept { return values_.data(); }
    std::span<T> values() noexcept { return values_; }
    std::span<const T> values() const noexcept { return values_; }
    T& operator()(Index i, Index j) noexcept { return data()[i * columns_ + j]; }
    const T& operator()(Index i, Index j) const noexcept { return data()[i * columns_ + j]; }

private:
    Index rows_ = 0, columns_ = 0;
    std::vector<T> values_;
};

class Input;

// The caller's dense matrix, described in place. Like a span, it must not outlive the elements.
template <bool Writable>
class BasicView {
    template <class T>
    static constexpr bool allows = Writable ? Real<T> : Element<std::remove_const_t<T>>;
    template <class M>
    using ElementOf = std::remove_pointer_t<decltype(std::declval<M&>().data())>;

public:
    // Element (i, j) is data[i * row_stride + j * column_stride]; strides may be negative.
    template <Element T>
    BasicView(const T* data, Index rows, Index columns, Index row_stride, Index column_stride)
        requires(!Writable)
    {
        prinax_view_dense(&view_, data, code_of<T>, rows, columns, row_stride, column_stride);
    }

    template <Real T>
    BasicView(T* data, Index rows, Index columns, Index row_stride, Index column_stride)
        requires Writable
    {
        prinax_view_output(&view_, data, code_of<T>, rows, columns, row_stride, column_stride);
    }

    // A vector, array or span of exactly rows * columns values.
    template <std::ranges::contiguous_range R>
        requires allows<std::remove_reference_t<std::ranges::range_reference_t<R>>>
    BasicView(R&& values, Index rows, Index columns, Order order = Order::row_major)
        : BasicView(std::ranges::data(values), rows, columns,
                    order == Order::row_major ? columns : 1, order == Order::row_major ? 1 : rows) {
        if (std::ranges::size(values) != detail::elements(rows, columns))
            throw Error(Status::argument, std::to_string(std::ranges::size(values)) +
                                              " values do not make a matrix of shape " +
                                              std::to_string(rows) + " x " +
                                              std::to_string(columns));
    }

    template <Strided M>
        requires allows<ElementOf<M>>
    BasicView(M&& matrix) // NOLINT(bugprone-forwarding-reference-overload): no view is Strided
        : BasicView(matrix.data(), matrix.rows(), matrix.cols(), matrix.rowStride(),
                    matrix.colStride()) {}

    template <Real T>
    BasicView(Matrix<T>& matrix) : BasicView(matrix.values(), matrix.rows(), matrix.columns()) {}

    template <Real T>
    BasicView(const Matrix<T>& matrix)
        requires(!Writable)
        : BasicView(matrix.values(), matrix.rows(), matrix.columns()) {}

    Index rows() const noexcept { return view_.rows; }
    Index columns() const noexcept { return view_.columns; }
    const prinax_view* c_view() const noexcept { return &view_; }

private:
    friend class Input;

    template <Element T>
    static constexpr prinax_type code_of = static_cast<prinax_type>(type_of<T>);

    BasicView() = default;

    prinax_view view_{};
};

using View = BasicView<false>;
using Output = BasicView<true>;

// A matrix for the calls that also take sparse data: whatever makes a View, or compressed rows or
// columns. It must not outlive their arrays.
class Input : View {
public:
    using View::View;
    Input(const View& dense) : View(dense) {}

    template <Compressed M>
    Input(const M& matrix) {
        if (!matrix.isCompressed())
            throw Error(Status::argument, "the sparse matrix needs makeCompressed()");
        const auto entries = static_cast<std::size_t>(matrix.nonZeros());
        const auto lines = static_cast<std::size_t>(matrix.outerSize());
        *this = Input(M::IsRowMajor, std::span(matrix.valuePtr(), entries),
                      std::span(matrix.innerIndexPtr(), entries),
                      std::span(matrix.outerIndexPtr(), lines + 1), matrix.rows(), matrix.cols());
    }

    // Row i holds the entries from offsets[i] up to offsets[i + 1], and entry e is values[e] in
    // column indices[e]. Both count from 0.
    static Input csr(const Elements auto& values, const Indices auto& indices,
                     const Indices auto& offsets, Index rows, Index columns) {
        return {true, values, indices, offsets, rows, columns};
    }

    // The same in compressed columns: the indices are rows.
    static Input csc(const Elements auto& values, const Indices auto& indices,
                     const Indices auto& offsets, Index rows, Index columns) {
        return {false, values, indices, offsets, rows, columns};
    }

    using View::c_view;
    using View::columns;
    using View::rows;

private:
    template <Elements V, Indices I, Indices O>
    Input(bool by_rows, const V& values, const I& indices, const O& offsets, Index rows,
          Index columns) {
        using std::to_string, std::ranges::data, std::ranges::ssize, std::ranges::range_value_t;
        constexpr std::size_t width = sizeof(range_value_t<I>);
        static_assert(sizeof(range_value_t<O>) == width, "indices and offsets differ in width");
        const Index lines = by_rows ? rows : columns;
        if (ssize(indices) != ssize(values))
            throw Error(Status::argument, "there are " + to_string(ssize(indices)) +
                                              " indices for " + to_string(ssize(values)) +
                                              " values");
        if (ssize(offsets) - 1 != lines)
            throw Error(Status::argument, "there are " + to_string(ssize(offsets)) +
                                              " offsets for " + to_string(lines) +
                                              (by_rows ? " rows" : " columns") +
                                              ", which need one each and one more");
        const auto fill = by_rows ? prinax_view_csr : prinax_view_csc;
        fill(&view_, data(values), code_of<range_value_t<V>>, rows, columns, ssize(values),
             data(indices), data(offsets), width == 4 ? PRINAX_INT32 : PRINAX_INT64, 0);
    }
};

// ---- Options ------------------------------------------------------------------------------------

enum class Route : std::uint8_t {
    automatic = PRINAX_ROUTE_AUTO,
    covariance = PRINAX_ROUTE_COVARIANCE,
    gram = PRINAX_ROUTE_GRAM,
    svd = PRINAX_ROUTE_SVD,
    krylov = PRINAX_ROUTE_KRYLOV
};

// How to fit. Name the fields that you set: {.components = 2, .scale = true}.
struct Options {
    using SwitchOrVector = std::variant<bool, std::vector<double>>;

    Index components = 0; // 0 keeps all
    std::optional<double> fraction = std::nullopt;
    SwitchOrVector center = true;
    SwitchOrVector scale = false;
    double ddof = 1;
    bool whiten = false;
    int threads = 0;
    Route solver = Route::automatic;
    std::vector<std::string> column_names = {};
};

// How to apply a model.
struct Apply {
    Index components = 0;                      // the leading ones; 0 uses all
    std::optional<bool> whiten = std::nullopt; // as fitted, unless set
    int threads = 0;
};

namespace detail {

inline const char* c_string(const std::string& text, const char* name) {
    if (text.find('\0') != std::string::npos)
        throw Error(Status::argument, std::string(name) + " holds a NUL character");
    return text.c_str();
}

inline Owner<prinax_options> to_c(const Options& options) {
    if (options.components != 0 && options.fraction)
        throw Error(Status::argument, "give components or fraction, not both");
    auto owner = own(prinax_options_free, prinax_options_create);
    prinax_options* const c = owner.get();
    const auto set = [c](const Options::SwitchOrVector& value, auto set_switch, auto set_vector) {
        const auto* vector = std::get_if<std::vector<double>>(&value);
        check(vector ? set_vector(c, vector->data(), std::ssize(*vector))
                     : set_switch(c, std::get<bool>(value)));
    };
    check(options.fraction ? prinax_options_set_fraction(c, *options.fraction)
                           : prinax_options_set_components(c, options.components));
    set(options.center, prinax_options_set_center, prinax_options_set_center_vector);
    set(options.scale, prinax_options_set_scale, prinax_options_set_scale_vector);
    check(prinax_options_set_ddof(c, options.ddof));
    check(prinax_options_set_whiten(c, options.whiten ? 1 : 0));
    check(prinax_options_set_threads(c, options.threads));
    check(prinax_options_set_solver(c, static_cast<prinax_route>(options.solver)));
    std::vector<const char*> names;
    names.reserve(options.column_names.size());
    for (const auto& name : options.column_names) names.push_back(c_string(name, "a column name"));
    check(prinax_options_set_column_names(c, names.data(), std::ssize(names)));
    return owner;
}

inline prinax_whitening to_c(std::optional<bool> whiten) {
    if (!whiten) return PRINAX_WHITEN_AS_FITTED;
    return *whiten ? PRINAX_WHITEN_YES : PRINAX_WHITEN_NO;
}

inline const prinax_view* to_c(const std::optional<Output>& output) {
    return output ? output->c_view() : nullptr;
}

// A new matrix, which `write` fills.
template <Real T, class Write>
Matrix<T> written(Index rows, Index columns, const Write& write) {
    Matrix<T> result(rows, columns);
    write(Output(result));
    return result;
}

} // namespace detail

// ---- Models -------------------------------------------------------------------------------------

// A fitted model. It never changes, so threads may share it. Its spans live as long as it does.
// A model that is default-constructed or moved from has no components, and applying it throws.
class Model {
public:
    Model() = default;
    Model(const Model& other) : Model(other.handle_ ? from_bytes(other.to_bytes()) : Model()) {}
    Model(Model&&) noexcept = default;
    Model& operator=(const Model& other) { return *this = Model(other); }
    Model& operator=(Model&&) noexcept = default;
    ~Model() = default;

    Index rows() const noexcept { return prinax_model_rows(c_model()); }
    Index columns() const noexcept { return prinax_model_columns(c_model()); }
    Index components() const noexcept { return prinax_model_components(c_model()); }
    Index rank() const noexcept { return prinax_model_rank(c_model()); }
    Type type() const noexcept { return static_cast<Type>(prinax_model_type(c_model())); }
    Route route() const noexcept { return static_cast<Route>(prinax_model_route(c_model())); }
    int passes() const noexcept { return prinax_model_passes(c_model()); }
    bool whitens() const noexcept { return prinax_model_whitens(c_model()) != 0; }
    double ddof() const noexcept { return prinax_model_ddof(c_model()); }
    double total_variance() const noexcept { return prinax_model_total_variance(c_model()); }
    double noise_variance() const noexcept { return prinax_model_noise_variance(c_model()); }

    using Values = std::span<const double>;
    using Flags = std::span<const std::uint8_t>;

    Values variances() const noexcept { return per_component(prinax_model_variances); }
    Values singular_values() const noexcept { return per_component(prinax_model_singular_values); }
    Values ratios() const noexcept { return per_component(prinax_model_ratios); }
    Values cumulative_ratios() const noexcept {
        return per_component(prinax_model_cumulative_ratios);
    }
    Flags null_components() const noexcept { return per_component(prinax_model_null_components); }

    Values means() const noexcept { return per_column(prinax_model_means); }
    Values center() const noexcept { return per_column(prinax_model_center); }
    Values scales() const noexcept { return per_column(prinax_model_scales); }
    Values column_variances() const noexcept { return per_column(prinax_model_column_variances); }
    Values column_ratios() const noexcept { return per_column(prinax_model_column_ratios); }
    Flags constant_columns() const noexcept { return per_column(prinax_model_constant_columns); }

    // k x p, in row-major order.
    Values axes() const noexcept { return array(prinax_model_axes, components() * columns()); }

    Values axis(Index component) const {
        if (component < 0 || component >= components())
            throw Error(Status::argument, "component is " + std::to_string(component) +
                                              ", but the model has " +
                                              std::to_string(components()));
        const auto length = static_cast<std::size_t>(columns());
        return axes().subspan(static_cast<std::size_t>(component) * length, length);
    }

    void copy_axes(const Output& axes) const {
        detail::check(prinax_model_copy_axes(c_model(), axes.c_view()));
    }

    // Empty if the model has no names.
    std::vector<std::string> column_names() const {
        std::vector<std::string> names;
        while (const char* name = prinax_model_column_name(c_model(), std::ssize(names)))
            names.emplace_back(name);
        return names;
    }

    // Each operation writes into the caller's matrix, or returns a new one.

    void transform_into(const Input& x, const Output& scores, const Apply& apply = {}) const {
        detail::check(prinax_transform(c_model(), x.c_view(), scores.c_view(), apply.components,
                                       detail::to_c(apply.whiten), apply.threads));
    }

    template <Real T = double>
    Matrix<T> transform(const Input& x, const Apply& apply = {}) const {
        const Index used =
            apply.components > 0 ? std::min(apply.components, components()) : components();
        return detail::written<T>(x.rows(), used, [&](auto out) { transform_into(x, out, apply); });
    }

    void inverse_transform_into(const View& scores, const Output& x,
                                const Apply& apply = {}) const {
        detail::check(prinax_inverse_transform(c_model(), scores.c_view(), x.c_view(),
                                               apply.components, detail::to_c(apply.whiten),
                                               apply.threads));
    }

    template <Real T = double>
    Matrix<T> inverse_transform(const View& scores, const Apply& apply = {}) const {
        return detail::written<T>(scores.rows(), columns(),
                                  [&](auto out) { inverse_transform_into(scores, out, apply); });
    }

    void project_into(const View& x, const Output& projection, const Apply& apply = {}) const {
        detail::check(prinax_project(c_model(), x.c_view(), projection.c_view(), apply.components,
                                     apply.threads));
    }

    template <Real T = double>
    Matrix<T> project(const View& x, const Apply& apply = {}) const {
        return detail::written<T>(x.rows(), x.columns(),
                                  [&](auto out) { project_into(x, out, apply); });
    }

    void covariance_into(const Output& covariance, int threads = 0) const {
        detail::check(prinax_model_covariance(c_model(), covariance.c_view(), threads));
    }

    template <Real T = double>
    Matrix<T> covariance(int threads = 0) const {
        return detail::written<T>(columns(), columns(),
                                  [&](auto out) { covariance_into(out, threads); });
    }

    void precision_into(const Output& precision, int threads = 0) const {
        detail::check(prinax_model_precision(c_model(), precision.c_view(), threads));
    }

    template <Real T = double>
    Matrix<T> precision(int threads = 0) const {
        return detail::written<T>(columns(), columns(),
                                  [&](auto out) { precision_into(out, threads); });
    }

    void log_likelihood_into(const View& x, const Output& column, int threads = 0) const {
        detail::check(prinax_log_likelihood(c_model(), x.c_view(), column.c_view(), threads));
    }

    template <Real T = double>
    std::vector<T> log_likelihood(const View& x, int threads = 0) const {
        std::vector<T> values(detail::elements(x.rows(), 1));
        log_likelihood_into(x, {values, x.rows(), 1}, threads);
        return values;
    }

    void save(const std::filesystem::path& path) const {
        detail::check(prinax_model_save(c_model(), detail::c_string(path.string(), "path")));
    }

    static Model load(const std::filesystem::path& path) {
        return made_by([&](prinax_model** model) {
            return prinax_model_load(detail::c_string(path.string(), "path"), model);
        });
    }

    std::vector<std::byte> to_bytes() const {
        std::vector<std::byte> bytes(static_cast<std::size_t>(prinax_model_saved_size(c_model())));
        detail::check(prinax_model_save_buffer(c_model(), bytes.data(), std::ssize(bytes)));
        return bytes;
    }

    static Model from_bytes(std::span<const std::byte> bytes) {
        return made_by([&](prinax_model** model) {
            return prinax_model_load_buffer(bytes.data(), std::ssize(bytes), model);
        });
    }

    const prinax_model* c_model() const noexcept { return handle_.get(); }

private:
    friend class Workspace;
    friend Model fit(const Input& x, const Options& options, const std::optional<Output>& scores);

    template <class Make>
    static Model made_by(const Make& make) {
        Model model;
        model.handle_ = detail::own(prinax_model_free, make);
        return model;
    }

    template <class T>
    using Reader = const T* (*)(const prinax_model*);

    template <class T>
    std::span<const T> array(Reader<T> read, Index length) const noexcept {
        return {read(c_model()), static_cast<std::size_t>(length)};
    }
    template <class T>
    std::span<const T> per_component(Reader<T> read) const noexcept {
        return array(read, components());
    }
    template <class T>
    std::span<const T> per_column(Reader<T> read) const noexcept {
        return array(read, columns());
    }

    detail::Owner<prinax_model> handle_{nullptr, prinax_model_free};
};

// ---- Fitting ------------------------------------------------------------------------------------

// Fits x, and writes its scores if asked.
inline Model fit(const Input& x, const Options& options = {},
                 const std::optional<Output>& scores = std::nullopt) {
    return Model::made_by([&](prinax_model** model) {
        return prinax_fit(x.c_view(), detail::to_c(options).get(), model, detail::to_c(scores));
    });
}

// The p x p covariance matrix of x; with scaling, its correlation matrix.
inline void covariance_into(const Input& x, const Output& covariance, const Options& options = {}) {
    detail::check(prinax_covariance(x.c_view(), detail::to_c(options).get(), covariance.c_view()));
}

template <Real T = double>
Matrix<T> covariance(const Input& x, const Options& options = {}) {
    return detail::written<T>(x.columns(), x.columns(),
                              [&](auto out) { covariance_into(x, out, options); });
}

// Options and memory that many small fits reuse, on the calling thread alone.
class Workspace {
public:
    explicit Workspace(const Options& options = {}) : options_(detail::to_c(options)) {}

    // The next fit replaces the model. Copy it to keep it.
    const Model& fit(const Input& x, const std::optional<Output>& scores = std::nullopt) {
        const prinax_model* model = nullptr;
        detail::check(prinax_workspace_fit(memory_.get(), x.c_view(), options_.get(), &model,
                                           detail::to_c(scores)));
        latest_.handle_ = {const_cast<prinax_model*>(model), [](prinax_model*) {}}; // borrowed
        return latest_;
    }

private:
    detail::Owner<prinax_options> options_;
    detail::Owner<prinax_workspace> memory_ =
        detail::own(prinax_workspace_free, prinax_workspace_create);
    Model latest_;
};

} // namespace prinax::inline v0

#endif // PRINAX_HPP
