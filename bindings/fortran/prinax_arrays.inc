! The procedures that take arrays, for the real kind `wp` of the module that includes this file.
!
! One class(*) version would serve every kind, but gfortran passes it the wrong elements of a
! section such as cells%value.
    use, intrinsic :: iso_c_binding
    use prinax_c, c_fit => prinax_fit, c_covariance => prinax_covariance, &
        c_transform => prinax_transform, c_inverse_transform => prinax_inverse_transform, &
        c_project => prinax_project, c_log_likelihood => prinax_log_likelihood, &
        c_model_covariance => prinax_model_covariance, c_model_precision => prinax_model_precision
    use prinax_handles
    use prinax_interop
    use prinax_models
    implicit none
    private
    public :: prinax_fit, prinax_covariance, prinax_transform, prinax_inverse_transform, &
        prinax_project, prinax_log_likelihood, prinax_model_covariance, prinax_model_precision, &
        prinax_copy_axes

    integer(c_int32_t), parameter :: element_type = &
        merge(prinax_float32, prinax_float64, wp == c_float)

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
    interface prinax_model_covariance
        module procedure model_covariance
    end interface
    interface prinax_model_precision
        module procedure model_precision
    end interface
    interface prinax_copy_axes
        module procedure copy_axes
    end interface

contains

    ! Fits x, and writes its scores if asked. A failure leaves the model as it was.
    subroutine fit(model, x, components, fraction, center, center_vector, scale, scale_vector, &
                   ddof, whiten, threads, solver, column_names, scores, dim, workspace, &
                   stat, errmsg)
        type(prinax_model), intent(inout) :: model
        real(wp), intent(in), target :: x(:, :)
        integer, intent(in), optional :: components, ddof, threads, solver, dim
        real(c_double), intent(in), optional :: fraction, center_vector(:), scale_vector(:)
        logical, intent(in), optional :: center, scale, whiten
        character(*), intent(in), optional :: column_names(:)
        real(wp), intent(inout), optional, target :: scores(:, :)
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input
        type(prinax_view), allocatable :: output ! absent from the C call unless allocated
        type(c_ptr) :: options, memory, handle

        input = input_view(x, dim, steps)
        if (present(scores)) output = output_view(scores, dim, steps)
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
                          threads, dim, stat, errmsg)
        real(wp), intent(in), target :: x(:, :)
        real(wp), intent(inout), target :: matrix(:, :)
        logical, intent(in), optional :: center, scale
        real(c_double), intent(in), optional :: center_vector(:), scale_vector(:)
        integer, intent(in), optional :: ddof, threads, dim
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: options
        input = input_view(x, dim, steps)
        output = output_view(matrix, 1, steps)
        options = new_options(steps, center=center, center_vector=center_vector, scale=scale, &
                              scale_vector=scale_vector, ddof=ddof, threads=threads)
        if (steps%ok()) call steps%check(c_covariance(input, options, output))
        call prinax_options_free(options)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the scores of x.
    subroutine transform(model, x, scores, components, whiten, threads, dim, workspace, stat, &
                         errmsg)
        type(prinax_model), intent(in) :: model
        real(wp), intent(in), target :: x(:, :)
        real(wp), intent(inout), target :: scores(:, :)
        integer, intent(in), optional :: components, threads, dim
        logical, intent(in), optional :: whiten
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(x, dim, steps)
        output = output_view(scores, dim, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_transform( &
            handle, input, output, count_of(components), whitening(whiten), limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the observations, in the data's units, that have these scores.
    subroutine inverse_transform(model, scores, x, components, whiten, threads, dim, workspace, &
                                 stat, errmsg)
        type(prinax_model), intent(in) :: model
        real(wp), intent(in), target :: scores(:, :)
        real(wp), intent(inout), target :: x(:, :)
        integer, intent(in), optional :: components, threads, dim
        logical, intent(in), optional :: whiten
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(scores, dim, steps)
        output = output_view(x, dim, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_inverse_transform( &
            handle, input, output, count_of(components), whitening(whiten), limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the projection of x onto the leading axes, in the data's units.
    subroutine project(model, x, projection, components, threads, dim, workspace, stat, errmsg)
        type(prinax_model), intent(in) :: model
        real(wp), intent(in), target :: x(:, :)
        real(wp), intent(inout), target :: projection(:, :)
        integer, intent(in), optional :: components, threads, dim
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(x, dim, steps)
        output = output_view(projection, dim, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_project( &
            handle, input, output, count_of(components), limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the log-density of each observation under probabilistic PCA.
    subroutine log_likelihood(model, x, values, threads, dim, workspace, stat, errmsg)
        type(prinax_model), intent(in) :: model
        real(wp), intent(in), target :: x(:, :)
        real(wp), intent(inout), target :: values(:)
        integer, intent(in), optional :: threads, dim
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: input, output
        type(c_ptr) :: handle
        input = input_view(x, dim, steps)
        output = column_output_view(values, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_log_likelihood( &
            handle, input, output, limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the p x p covariance of probabilistic PCA.
    subroutine model_covariance(model, matrix, threads, workspace, stat, errmsg)
        type(prinax_model), intent(in) :: model
        real(wp), intent(inout), target :: matrix(:, :)
        integer, intent(in), optional :: threads
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: output
        type(c_ptr) :: handle
        output = output_view(matrix, 1, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_model_covariance(handle, output, limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the p x p inverse of that covariance.
    subroutine model_precision(model, matrix, threads, workspace, stat, errmsg)
        type(prinax_model), intent(in) :: model
        real(wp), intent(inout), target :: matrix(:, :)
        integer, intent(in), optional :: threads
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: output
        type(c_ptr) :: handle
        output = output_view(matrix, 1, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(c_model_precision(handle, output, limit_of(threads)))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    ! Writes the axes, laid out as observations are: axes(k, p), or axes(p, k) with dim = 2.
    subroutine copy_axes(model, axes, dim, workspace, stat, errmsg)
        type(prinax_model), intent(in) :: model
        real(wp), intent(inout), target :: axes(:, :)
        integer, intent(in), optional :: dim
        type(prinax_workspace), intent(inout), optional :: workspace
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(prinax_view) :: output
        type(c_ptr) :: handle
        output = output_view(axes, dim, steps)
        handle = handle_of(model, workspace, steps)
        if (steps%ok()) call steps%check(prinax_model_copy_axes(handle, output))
        call release(handle, workspace)
        call steps%report(stat, errmsg)
    end subroutine

    type(prinax_view) function input_view(x, dim, steps) result(view)
        real(wp), intent(in), target :: x(:, :)
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        integer(c_int64_t) :: extents(2), next(2)
        type(c_ptr) :: corners(3)
        extents = shape(x, c_int64_t)
        next = min(extents, 2_c_int64_t)
        corners = c_null_ptr
        if (all(next > 0)) corners = [c_loc(x(1, 1)), c_loc(x(next(1), 1)), c_loc(x(1, next(2)))]
        view = view_from(corners, extents, element_type, dim, steps)
    end function

    type(prinax_view) function output_view(x, dim, steps) result(view)
        real(wp), intent(inout), target :: x(:, :)
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        view = writable(input_view(x, dim, steps))
    end function

    type(prinax_view) function column_output_view(x, steps) result(view)
        real(wp), intent(inout), target :: x(:)
        type(outcome), intent(inout) :: steps
        integer(c_int64_t) :: rows
        type(c_ptr) :: corners(3)
        rows = size(x, kind=c_int64_t)
        corners = c_null_ptr
        if (rows > 0) corners = [c_loc(x(1)), c_loc(x(min(rows, 2_c_int64_t))), c_loc(x(1))]
        view = writable(view_from(corners, [rows, 1_c_int64_t], element_type, 1, steps))
    end function
