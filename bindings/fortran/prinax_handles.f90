! Who owns the C API's handles.
!
! Fortran copies a value in ways that no defined assignment sees (source=, array constructors),
! and compilers differ in what they finalize. So a model owns no handle: it holds its saved bytes,
! which each call decodes. Only a workspace keeps handles from one call to the next.
module prinax_handles
    use, intrinsic :: iso_c_binding
    use prinax_c
    use prinax_interop
    implicit none
    private
    public :: prinax_workspace, fit_memory, decode, release, new_options

    ! Memory that many small calls reuse. Give each thread its own. A copy starts empty.
    type :: prinax_workspace
        private
        type(c_ptr) :: owner = c_null_ptr ! the variable to which the handles belong
        type(c_ptr) :: memory = c_null_ptr
        type(c_ptr) :: model = c_null_ptr
        integer(c_int8_t), allocatable :: model_bytes(:)
    contains
        final :: free_workspace
        procedure, private :: assign_workspace
        generic :: assignment(=) => assign_workspace
    end type

    interface
        pure integer(c_int) function c_memcmp(left, right, length) bind(c, name="memcmp")
            import
            integer(c_int8_t), intent(in) :: left(*), right(*)
            integer(c_size_t), value :: length
        end function
    end interface

contains

    ! Makes a copy forget the handles of its original.
    subroutine claim(self)
        type(prinax_workspace), intent(inout), target :: self
        if (c_associated(self%owner, c_loc(self))) return
        self%owner = c_loc(self)
        self%memory = c_null_ptr
        self%model = c_null_ptr
    end subroutine

    impure elemental subroutine free_workspace(self)
        type(prinax_workspace), intent(inout), target :: self
        call claim(self)
        call prinax_workspace_free(self%memory)
        call prinax_model_free(self%model)
        self%owner = c_null_ptr
    end subroutine

    ! A workspace holds nothing that affects a result, so there is nothing to copy.
    impure elemental subroutine assign_workspace(self, other)
        class(prinax_workspace), intent(inout) :: self
        type(prinax_workspace), intent(in) :: other
        if (.not. c_associated(self%owner, other%owner)) call free_workspace(self)
    end subroutine

    type(c_ptr) function fit_memory(workspace, steps)
        type(prinax_workspace), intent(inout), target :: workspace
        type(outcome), intent(inout) :: steps
        call claim(workspace)
        if (.not. c_associated(workspace%memory)) &
            call steps%check(prinax_workspace_create(workspace%memory))
        fit_memory = workspace%memory
    end function

    ! The model that these bytes hold. Pass it to release, with the same workspace.
    type(c_ptr) function decode(bytes, workspace, steps) result(model)
        integer(c_int8_t), allocatable, intent(in) :: bytes(:)
        type(prinax_workspace), intent(inout), optional, target :: workspace
        type(outcome), intent(inout) :: steps
        model = c_null_ptr
        if (.not. allocated(bytes)) call steps%fail("the model has not been fitted or loaded")
        if (.not. steps%ok()) return
        if (present(workspace)) then
            call claim(workspace)
            if (holds(workspace, bytes)) model = workspace%model
        end if
        if (c_associated(model)) return

        call steps%check(prinax_model_load_buffer(bytes, size(bytes, kind=c_int64_t), model))
        if (present(workspace)) then
            call prinax_model_free(workspace%model)
            workspace%model = model
            workspace%model_bytes = bytes
        end if
    end function

    pure logical function holds(workspace, bytes)
        type(prinax_workspace), intent(in) :: workspace
        integer(c_int8_t), intent(in), contiguous :: bytes(:)
        integer(c_size_t) :: length
        length = size(bytes, kind=c_size_t)
        holds = c_associated(workspace%model)
        if (holds) holds = size(workspace%model_bytes, kind=c_size_t) == length
        if (holds) holds = c_memcmp(workspace%model_bytes, bytes, length) == 0
    end function

    subroutine release(model, workspace)
        type(c_ptr), intent(in) :: model
        type(prinax_workspace), intent(in), optional :: workspace
        if (.not. present(workspace)) call prinax_model_free(model)
    end subroutine

    ! Options with the keywords that are present. The caller frees them.
    type(c_ptr) function new_options(steps, components, fraction, center, center_vector, scale, &
                                     scale_vector, ddof, whiten, threads, solver, column_names) &
        result(options)
        type(outcome), intent(inout) :: steps
        integer, intent(in), optional :: components, ddof, threads, solver
        real(c_double), intent(in), optional :: fraction, center_vector(:), scale_vector(:)
        logical, intent(in), optional :: center, scale, whiten
        character(*), intent(in), optional :: column_names(:)

        options = c_null_ptr
        if (present(components) .and. present(fraction)) &
            call steps%fail("give components or fraction, not both")
        if (present(center) .and. present(center_vector)) &
            call steps%fail("give center or center_vector, not both")
        if (present(scale) .and. present(scale_vector)) &
            call steps%fail("give scale or scale_vector, not both")
        call steps%check(prinax_options_create(options))
        if (.not. steps%ok()) return

        if (present(components)) &
            call steps%check(prinax_options_set_components(options, int(components, c_int64_t)))
        if (present(fraction)) call steps%check(prinax_options_set_fraction(options, fraction))
        if (present(center)) call steps%check(prinax_options_set_center(options, flag(center)))
        if (present(center_vector)) call steps%check(prinax_options_set_center_vector( &
            options, center_vector, size(center_vector, kind=c_int64_t)))
        if (present(scale)) call steps%check(prinax_options_set_scale(options, flag(scale)))
        if (present(scale_vector)) call steps%check(prinax_options_set_scale_vector( &
            options, scale_vector, size(scale_vector, kind=c_int64_t)))
        if (present(ddof)) call steps%check(prinax_options_set_ddof(options, real(ddof, c_double)))
        if (present(whiten)) call steps%check(prinax_options_set_whiten(options, flag(whiten)))
        if (present(threads)) &
            call steps%check(prinax_options_set_threads(options, int(threads, c_int32_t)))
        if (present(solver)) &
            call steps%check(prinax_options_set_solver(options, int(solver, c_int32_t)))
        if (present(column_names)) call steps%check(set_column_names(options, column_names))
    end function

    pure integer(c_int32_t) function flag(enabled)
        logical, intent(in) :: enabled
        flag = merge(1_c_int32_t, 0_c_int32_t, enabled)
    end function

    integer(c_int32_t) function set_column_names(options, names) result(status)
        type(c_ptr), intent(in) :: options
        character(*), intent(in) :: names(:)
        character(len(names) + 1, c_char), allocatable, target :: strings(:)
        type(c_ptr), allocatable :: addresses(:)
        integer :: j
        allocate (strings(size(names)), addresses(size(names)))
        do j = 1, size(names)
            strings(j) = c_string(names(j))
            addresses(j) = c_loc(strings(j))
        end do
        status = prinax_options_set_column_names(options, addresses, size(names, kind=c_int64_t))
    end function
end module
