! The collective procedures that read a part declared as INPUT, and write scores of the real kind
! `wp`. SECOND_KIND says that another module takes the same input without scores.
    use, intrinsic :: iso_c_binding
    use mpi_f08, only: MPI_Comm
    use prinax_c, only: prinax_view, prinax_options_free
    use prinax_handles
    use prinax_inputs
    use prinax_interop
    use prinax_models, only: prinax_model, handle_of, adopt
    use prinax_mpi_c
    use prinax_mpi_outcomes, only: share_failure
    use prinax_options
    implicit none
    private
    public :: prinax_mpi_fit, prinax_mpi_transform

    interface prinax_mpi_fit
        module procedure fit
    end interface
    interface prinax_mpi_transform
        module procedure transform
    end interface

contains

    ! Fits the matrix of which x is this rank's part. A failure leaves the model as it was.
    subroutine fit(comm, split, model, x, components, fraction, center, center_vector, scale, &
                   scale_vector, ddof, whiten, threads, route, column_names, scores, dim, type, &
                   rule, seed, row_weights, column_weights, missing, fill_value, progress, stat, &
                   errmsg, eigensolver)
        type(MPI_Comm), intent(in) :: comm
        integer, intent(in) :: split
        type(prinax_model), intent(inout) :: model
        INPUT, intent(in), target :: x
#include "prinax_keywords.inc"
        integer, intent(in), optional :: dim, type, missing
        real(c_double), intent(in), optional :: row_weights(:), fill_value
        real(wp), intent(inout), target :: scores(:, :)
#ifndef SECOND_KIND
        optional :: scores
#endif
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome), target :: steps
        type(prinax_view) :: input
        type(prinax_view), allocatable :: output
        type(c_ptr) :: options, handle

        input = input_view(x, dim, type, steps)
        call view_if_present(scores, dim, steps, output)
        options = new_options(steps, components, fraction, center, center_vector, scale, &
                              scale_vector, ddof, whiten, threads, route, column_names, rule, &
                              seed, row_weights, column_weights, missing, fill_value, &
                              progress=progress, extents=shape(x), eigensolver=eigensolver)
        handle = c_null_ptr
        call share_failure(comm, steps)
        if (steps%ok()) &
            call steps%check(prinax_mpi_fit_f(comm%MPI_VAL, split, input, options, handle, output))
        call adopt(model, handle, steps)
        call prinax_options_free(options)
        call steps%report(stat, errmsg)
    end subroutine

    ! Gives every rank the scores of observations, of which x has the columns of this rank's slice.
    subroutine transform(comm, model, x, scores, components, whiten, threads, dim, type, &
                         workspace, stat, errmsg)
        type(MPI_Comm), intent(in) :: comm
        type(prinax_model), intent(in) :: model
        INPUT, intent(in), target :: x
        real(wp), intent(inout), target :: scores(:, :)
        integer, intent(in), optional :: components, threads, dim, type
        logical, intent(in), optional :: whiten
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome), target :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(x, dim, type, steps)
        output = output_view(scores, dim, steps)
        handle = handle_of(model, workspace, steps)
        call share_failure(comm, steps)
        if (steps%ok()) call steps%check(prinax_mpi_transform_f(comm%MPI_VAL, handle, input, &
            output, count_of(components), whitening(whiten), limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine
#undef INPUT
#undef SECOND_KIND
