! The procedures that read a matrix declared as INPUT, and write results of the real kind `wp`.
!
! One class(*) version would serve every kind, but gfortran passes it the wrong elements of a
! section such as cells%value.
    use, intrinsic :: iso_c_binding
    use prinax_c, only: prinax_view, prinax_options_free, prinax_workspace_fit, &
        c_fit => prinax_fit, c_covariance => prinax_covariance, &
        c_transform => prinax_transform, c_inverse_transform => prinax_inverse_transform, &
        c_project => prinax_project, c_log_likelihood => prinax_log_likelihood
    use prinax_handles
    use prinax_inputs
    use prinax_interop
    use prinax_models
    implicit none
    private
    public :: prinax_fit, prinax_covariance, prinax_transform, prinax_inverse_transform, &
        prinax_project, prinax_log_likelihood

    interface prinax_fit
        module procedure fit
    end interface
    interface prinax_covariance
        module procedure covariance
    end interface
    interface prinax_transform
        module procedure transform
    end interface
    interface prinax_inverse_transform
        module procedure inverse_transform
    end interface
    interface prinax_project
        module procedure project
    end interface
    interface prinax_log_likelihood
        module procedure log_likelihood
    end interface

contains

    ! Fits x, and writes its scores if asked. A failure leaves the model as it was.
    subroutine fit(model, x, components, fraction, center, center_vector, scale, scale_vector, &
                   ddof, whiten, threads, solver, column_names, scores, dim, type, workspace, &
                   stat, errmsg)
        type(prinax_model), intent(inout) :: model
        INPUT, intent(in), target :: x
        integer, intent(in), optional :: components, ddof, threads, solver, dim, type
        real(c_double), intent(in), optional :: fraction, center_vector(:), scale_vector(:)
        logical, intent(in), optional :: center, scale, whiten
        character(*), intent(in), optional :: column_names(:)
        real(wp), intent(inout), target :: scores(:, :)
#ifndef SCORES_REQUIRED
        optional :: scores
#endif
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input
        type(prinax_view), allocatable :: output
        type(c_ptr) :: options, memory, handle

        input = input_view(x, dim, type, steps)
        call view_if_present(scores, dim, steps, output)
        options = new_options(steps, components, fraction, center, center_vector, scale, &
                              scale_vector, ddof, whiten, threads, solver, column_names)
        handle = c_null_ptr
        if (present(workspace)) then
            memory = fit_memory(workspace, steps)
            if (steps%ok()) &
                call steps%check(prinax_workspace_fit(memory, input, options, handle, output))
        else if (steps%ok()) then
            call steps%check(c_fit(input, options, handle, output))
        end if
        if (steps%ok()) call copy_model(model, handle, steps)
        call release(handle, workspace)
        call prinax_options_free(options)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the p x p covariance matrix of x; with scaling, its correlation matrix.
    subroutine covariance(x, matrix, center, center_vector, scale, scale_vector, ddof, &
                          threads, dim, type, stat, errmsg)
        INPUT, intent(in), target :: x
        real(wp), intent(inout), target :: matrix(:, :)
        logical, intent(in), optional :: center, scale
        real(c_double), intent(in), optional :: center_vector(:), scale_vector(:)
        integer, intent(in), optional :: ddof, threads, dim, type
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: options
        input = input_view(x, dim, type, steps)
        output = output_view(matrix, 1, steps)
        options = new_options(steps, center=center, center_vector=center_vector, scale=scale, &
                              scale_vector=scale_vector, ddof=ddof, threads=threads)
        if (steps%ok()) call steps%check(c_covariance(input, options, output))
        call prinax_options_free(options)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the scores of x.
    subroutine transform(model, x, scores, components, whiten, threads, dim, type, workspace, &
                         stat, errmsg)
        type(prinax_model), intent(in) :: model
        INPUT, intent(in), target :: x
        real(wp), intent(inout), target :: scores(:, :)
        integer, intent(in), optional :: components, threads, dim, type
        logical, intent(in), optional :: whiten
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(x, dim, type, steps)
        output = output_view(scores, dim, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_transform( &
            handle, input, output, count_of(components), whitening(whiten), limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the observations, in the data's units, that have these scores.
    subroutine inverse_transform(model, scores, x, components, whiten, threads, dim, type, &
                                 workspace, stat, errmsg)
        type(prinax_model), intent(in) :: model
        INPUT, intent(in), target :: scores
        real(wp), intent(inout), target :: x(:, :)
        integer, intent(in), optional :: components, threads, dim, type
        logical, intent(in), optional :: whiten
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(scores, dim, type, steps)
        output = output_view(x, dim, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_inverse_transform( &
            handle, input, output, count_of(components), whitening(whiten), limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the projection of x onto the leading axes, in the data's units.
    subroutine project(model, x, projection, components, threads, dim, type, workspace, stat, &
                       errmsg)
        type(prinax_model), intent(in) :: model
        INPUT, intent(in), target :: x
        real(wp), intent(inout), target :: projection(:, :)
        integer, intent(in), optional :: components, threads, dim, type
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(x, dim, type, steps)
        output = output_view(projection, dim, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_project( &
            handle, input, output, count_of(components), limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the log-density of each observation under probabilistic PCA.
    subroutine log_likelihood(model, x, values, threads, dim, type, workspace, stat, errmsg)
        type(prinax_model), intent(in) :: model
        INPUT, intent(in), target :: x
        real(wp), intent(inout), target :: values(:)
        integer, intent(in), optional :: threads, dim, type
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(x, dim, type, steps)
        output = column_output_view(values, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_log_likelihood( &
            handle, input, output, limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine
#undef INPUT
#undef SCORES_REQUIRED
