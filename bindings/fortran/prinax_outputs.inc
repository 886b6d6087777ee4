! Results of the real kind `wp`: their views, and the procedures that read nothing but a model.
    use, intrinsic :: iso_c_binding
    use prinax_c, only: prinax_view, &
        c_model_covariance => prinax_model_covariance, c_model_precision => prinax_model_precision
    use prinax_handles
    use prinax_inputs
    use prinax_interop
    use prinax_models, only: prinax_model, handle_of
    implicit none
    private
    public :: wp, output_view, view_if_present, column_output_view, column_if_present, &
        row_view
    public :: prinax_model_covariance, prinax_model_precision

    interface prinax_model_covariance
        module procedure model_covariance
    end interface
    interface prinax_model_precision
        module procedure model_precision
    end interface
    interface output_view
        module procedure matrix_output, surface_output, volume_output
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

    type(prinax_view) function matrix_output(x, dim, steps) result(view)
        real(wp), intent(inout), target :: x(:, :)
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        view = writable(input_view(x, dim, steps=steps))
    end function

    ! A field that is written is contiguous, and so needs no reader.
    type(prinax_view) function surface_output(x, dim, steps) result(view)
        real(wp), intent(inout), target :: x(:, :, :)
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        view = writable(input_view(x, dim, steps=steps))
    end function

    type(prinax_view) function volume_output(x, dim, steps) result(view)
        real(wp), intent(inout), target :: x(:, :, :, :)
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

    subroutine column_if_present(x, steps, view)
        real(wp), intent(inout), optional, target :: x(:)
        type(outcome), intent(inout) :: steps
        type(prinax_view), allocatable, intent(out) :: view
        if (present(x)) view = column_output_view(x, steps)
    end subroutine

    type(prinax_view) function column_output_view(x, steps) result(view)
        real(wp), intent(inout), target :: x(:)
        type(outcome), intent(inout) :: steps
        view = writable(vector_view(x, 1, steps))
    end function

    type(prinax_view) function row_view(x, steps) result(view)
        real(wp), intent(in), target :: x(:)
        type(outcome), intent(inout) :: steps
        view = vector_view(x, 2, steps)
    end function

    ! Views x as x(:, 1) of an array whose observations run along `dim`.
    type(prinax_view) function vector_view(x, dim, steps) result(view)
        real(wp), intent(in), target :: x(:)
        integer, intent(in) :: dim
        type(outcome), intent(inout) :: steps
        integer(c_int64_t) :: length
        type(c_ptr) :: corners(3)
        length = size(x, kind=c_int64_t)
        corners = c_null_ptr
        if (length > 0) corners = [c_loc(x(1)), c_loc(x(min(length, 2_c_int64_t))), c_loc(x(1))]
        view = view_from(corners, [length, 1_c_int64_t], element_type, storage_size(x), dim, steps)
    end function
