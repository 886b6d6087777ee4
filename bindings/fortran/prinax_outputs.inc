! Results of the real kind `wp`: their views, and the procedures that read nothing but a model.
    use, intrinsic :: iso_c_binding
    use prinax_c, only: prinax_view, prinax_model_copy_axes, &
        c_model_covariance => prinax_model_covariance, c_model_precision => prinax_model_precision
    use prinax_handles
    use prinax_inputs
    use prinax_interop
    use prinax_models
    implicit none
    private
    public :: wp, output_view, view_if_present, column_output_view
    public :: prinax_model_covariance, prinax_model_precision, prinax_copy_axes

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

    type(prinax_view) function output_view(x, dim, steps) result(view)
        real(wp), intent(inout), target :: x(:, :)
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        view = writable(input_view(x, dim, steps=steps))
    end function

    ! The view is absent from a C call unless it is allocated.
    subroutine view_if_present(x, dim, steps, view)
        real(wp), intent(inout), optional, target :: x(:, :)
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        type(prinax_view), allocatable, intent(out) :: view
        if (present(x)) view = output_view(x, dim, steps)
    end subroutine

    type(prinax_view) function column_output_view(x, steps) result(view)
        real(wp), intent(inout), target :: x(:)
        type(outcome), intent(inout) :: steps
        integer(c_int64_t) :: rows
        type(c_ptr) :: corners(3)
        rows = size(x, kind=c_int64_t)
        corners = c_null_ptr
        if (rows > 0) corners = [c_loc(x(1)), c_loc(x(min(rows, 2_c_int64_t))), c_loc(x(1))]
        view = writable(view_from(corners, [rows, 1_c_int64_t], element_type, storage_size(x), 1, &
                                  steps))
    end function
