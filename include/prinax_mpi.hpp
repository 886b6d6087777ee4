// prinax_mpi.h for C++20. Each function is collective, and throws on all ranks or on none.
//
//     const prinax::Model model = prinax::mpi::fit(comm, prinax::mpi::Split::rows, {data, n, p});
#ifndef PRINAX_MPI_HPP
#define PRINAX_MPI_HPP

#include <algorithm>
#include <cstdint>
#include <exception>
#include <new>
#include <optional>

#include "prinax.hpp"
#include "prinax_mpi.h"

namespace prinax::inline v0 {

namespace detail {

// Runs the local steps that come before a collective call. If a step throws, this rank tells the
// others of the failure instead of making that call, so that none waits for ever.
template <class Steps>
auto prepared(MPI_Comm comm, const Steps& steps) {
    prinax_status status = PRINAX_ERROR_ARGUMENT;
    try {
        return steps();
    } catch (const Error& error) {
        prinax_set_last_error(error.what());
        prinax_set_last_error_fields(&error.c_fields());
        status =
            prinax_mpi_agree(comm, static_cast<prinax_status>(error.status()), prinax_last_error());
    } catch (const std::bad_alloc&) {
        status = prinax_mpi_agree(comm, PRINAX_ERROR_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        status = prinax_mpi_agree(comm, status, error.what());
    } catch (...) {
        status = prinax_mpi_agree(comm, status, nullptr);
    }
    throw last_error(status);
}

} // namespace detail

namespace mpi {

enum class Split : std::uint8_t { rows = PRINAX_SPLIT_ROWS, columns = PRINAX_SPLIT_COLUMNS };

// Runs local steps on each rank. If they throw on any, all ranks throw the same Error.
template <class Steps>
void agree(MPI_Comm comm, const Steps& steps) {
    detail::prepared(comm, steps);
    detail::check(prinax_mpi_agree(comm, PRINAX_OK, nullptr));
}

// Fits the matrix of which x is this rank's part, and writes the scores of its rows if asked.
inline Model fit(MPI_Comm comm, Split split, const Input& x, const Options& options = {},
                 const std::optional<Output>& scores = std::nullopt) {
    const auto c_options = detail::prepared(comm, [&] { return detail::to_c(options); });
    return Model::made_by([&](prinax_model** model) {
        return prinax_mpi_fit(comm, static_cast<prinax_split>(split), x.c_view(), c_options.get(),
                              model, detail::to_c(scores));
    });
}

// Gives every rank the scores of rows, of which x has the columns of this rank's slice.
inline void transform_into(MPI_Comm comm, const Model& slice, const Input& x, const Output& scores,
                           const Apply& apply = {}) {
    detail::check(prinax_mpi_transform(comm, slice.c_model(), x.c_view(), scores.c_view(),
                                       apply.components, detail::to_c(apply.whiten),
                                       apply.threads));
}

template <Real T = double>
Matrix<T> transform(MPI_Comm comm, const Model& slice, const Input& x, const Apply& apply = {}) {
    const Index all = slice.components();
    const Index used = apply.components > 0 ? std::min(apply.components, all) : all;
    Matrix<T> scores = detail::prepared(comm, [&] { return Matrix<T>(x.rows(), used); });
    transform_into(comm, slice, x, scores, apply);
    return scores;
}

// Writes this rank's columns of the rows' projection.
inline void project_into(MPI_Comm comm, const Model& slice, const Input& x,
                         const Output& projection, const Apply& apply = {}) {
    detail::check(prinax_mpi_project(comm, slice.c_model(), x.c_view(), projection.c_view(),
                                     apply.components, apply.threads));
}

// Gives every rank any of the rows' scores, T-squared and Q.
inline void diagnose_into(MPI_Comm comm, const Model& slice, const Input& x,
                          const DiagnosticOutputs& outputs, const Apply& apply = {}) {
    detail::check(prinax_mpi_diagnose(comm, slice.c_model(), x.c_view(),
                                      detail::to_c(outputs.scores), detail::to_c(outputs.t2),
                                      detail::to_c(outputs.q), apply.components, apply.threads));
}

// The patterns have this rank's columns.
inline Varimax varimax(MPI_Comm comm, const Model& slice, const Rotate& rotate = {}) {
    const Index all = slice.components();
    const Index c = rotate.components > 0 ? std::min(rotate.components, all) : all;
    Varimax result = detail::prepared(comm, [&] {
        return Varimax{{c, c}, {c, slice.columns()}, std::vector<double>(detail::elements(c, 1))};
    });
    detail::check(prinax_mpi_varimax(comm, slice.c_model(), rotate.normalize ? 1 : 0,
                                     Output(result.rotation).c_view(),
                                     Output(result.patterns).c_view(), result.variances.data(),
                                     rotate.components, rotate.threads));
    return result;
}

// With split rows, each rank then pushes alone. Split columns need a max_rank, and push() below.
inline Stream open_stream(MPI_Comm comm, Split split, Index columns, const Options& options = {}) {
    const auto c_options = detail::prepared(comm, [&] { return detail::to_c(options); });
    return Stream::made_by([&](prinax_stream** stream) {
        return prinax_mpi_stream_create(comm, static_cast<prinax_split>(split), columns,
                                        c_options.get(), stream);
    });
}

// Adds rows, of which x has the columns of this rank's slice.
inline void push(MPI_Comm comm, Stream& slice, const Input& x, std::span<const double> weights = {},
                 int threads = 0) {
    const double* const each =
        detail::prepared(comm, [&] { return detail::one_each(weights, x.rows(), "weights"); });
    detail::check(prinax_mpi_stream_push(comm, slice.c_handle(), x.c_view(), each, threads));
}

// The model of all ranks' streams, which stay open. Slices give slices.
inline Model solve(MPI_Comm comm, const Stream& stream, const Options& options = {}) {
    const auto c_options = detail::prepared(comm, [&] { return detail::to_c(options); });
    return Model::made_by([&](prinax_model** model) {
        return prinax_mpi_stream_solve(comm, stream.c_stream(), c_options.get(), model);
    });
}

} // namespace mpi

} // namespace prinax::inline v0

#endif // PRINAX_MPI_HPP
