! Models as the C API takes them.
!
! A model must survive every way of copying it, so it owns no handle: it holds its saved bytes,
! which each call decodes. Only a workspace keeps a decoded model from one call to the next.
module prinax_handles
    use, intrinsic :: iso_c_binding
    use prinax_c
    use prinax_interop
    use prinax_ownership
    implicit none
    private
    public :: prinax_workspace, fit_memory, decode, release

    ! Memory that many small calls reuse. Give each thread its own. A copy starts empty.
    type :: prinax_workspace
        private
        type(owned_handle) :: memory, model
        integer(c_int64_t) :: model_serial = 0
    end type

contains

    type(c_ptr) function fit_memory(workspace, steps) result(memory)
        type(prinax_workspace), intent(inout) :: workspace
        type(outcome), intent(inout) :: steps
        memory = workspace%memory%get()
        if (c_associated(memory)) return
        call steps%check(prinax_workspace_create(memory))
        call workspace%memory%take(memory, prinax_workspace_free)
    end function

    ! The model that these bytes hold. Pass it to release, with the same workspace.
    type(c_ptr) function decode(bytes, serial, workspace, steps) result(model)
        integer(c_int8_t), allocatable, intent(in) :: bytes(:)
        integer(c_int64_t), intent(in) :: serial
        type(prinax_workspace), intent(inout), optional :: workspace
        type(outcome), intent(inout) :: steps
        model = c_null_ptr
        if (.not. allocated(bytes)) call steps%fail("the model has not been fitted or loaded")
        if (.not. steps%ok()) return
        if (present(workspace)) then
            if (workspace%model_serial == serial) model = workspace%model%get()
        end if
        if (c_associated(model)) return

        call steps%check(prinax_model_load_buffer(bytes, size(bytes, kind=c_int64_t), model))
        if (present(workspace)) then
            call workspace%model%take(model, prinax_model_free)
            workspace%model_serial = serial
        end if
    end function

    subroutine release(model, workspace)
        type(c_ptr), intent(in) :: model
        type(prinax_workspace), intent(in), optional :: workspace
        if (.not. present(workspace)) call prinax_model_free(model)
    end subroutine
end module
