! A handle of the C API that belongs to one Fortran variable, and is freed with it.
!
! Fortran copies a value in ways that no defined assignment sees (source=, array constructors), so a
! copy must be able to tell that the handle is not its own. The handle lies in a slot, which names
! the address of its owner's deed. The slot's edition rises whenever its object changes or is freed,
! so a copy can also tell whether the slot still holds the value that was copied. Slots are reused
! but never freed, and any copy may look.
module prinax_ownership
    use, intrinsic :: iso_c_binding
    use prinax_c, only: prinax_binding_lock, prinax_binding_unlock
    implicit none
    private
    public :: owned_handle, next_serial

    abstract interface
        subroutine free_handle(handle) bind(c)
            import
            type(c_ptr), value :: handle
        end subroutine
    end interface

    type :: slot
        type(c_ptr) :: handle = c_null_ptr, owner = c_null_ptr
        integer(c_int64_t) :: edition = 0
        procedure(free_handle), pointer, nopass :: free => null()
        type(slot), pointer :: next_vacant => null()
    end type

    type :: deed
        type(slot), pointer :: slot => null()
        integer(c_int64_t) :: edition = 0
    contains
        final :: give_up
    end type

    ! The deed is allocatable so that it keeps its address when the variable is moved, as a
    ! function's result is. It is an array of one, because gfortran 12 finalizes such a scalar
    ! wrongly in an array of its holders.
    type :: owned_handle
        private
        type(deed), allocatable :: deed(:)
    contains
        procedure :: get, original, take, note_change, drop, is_copy
    end type

    ! The library's lock guards these two.
    integer(c_int64_t) :: latest_serial = 0
    type(slot), pointer :: vacant => null()

contains

    ! Null if the variable has no handle of its own.
    type(c_ptr) function get(self)
        class(owned_handle), intent(in) :: self
        get = c_null_ptr
        if (.not. allocated(self%deed)) return
        if (valid(self%deed(1))) get = self%deed(1)%slot%handle
    end function

    ! The variable's own handle, or that of the variable which it is a copy of, if that is unchanged.
    type(c_ptr) function original(self)
        class(owned_handle), intent(in) :: self
        original = c_null_ptr
        if (.not. allocated(self%deed)) return
        if (current(self%deed(1))) original = self%deed(1)%slot%handle
    end function

    logical function is_copy(self)
        class(owned_handle), intent(in) :: self
        is_copy = allocated(self%deed)
        if (is_copy) is_copy = .not. valid(self%deed(1))
    end function

    ! Replaces any handle that the variable has.
    subroutine take(self, handle, free)
        class(owned_handle), intent(inout), target :: self
        type(c_ptr), intent(in) :: handle
        procedure(free_handle) :: free
        type(slot), pointer :: place
        call self%drop()
        call prinax_binding_lock()
        place => vacant
        if (associated(place)) vacant => place%next_vacant
        call prinax_binding_unlock()
        if (.not. associated(place)) allocate (place)
        allocate (self%deed(1))
        place%handle = handle
        place%owner = c_loc(self%deed(1))
        place%free => free
        self%deed(1)%slot => place
        self%deed(1)%edition = place%edition
    end subroutine

    ! Raises the slot's edition, so that copies of the variable no longer pass for its value.
    subroutine note_change(self)
        class(owned_handle), intent(inout) :: self
        if (.not. c_associated(self%get())) return
        self%deed(1)%edition = self%deed(1)%edition + 1
        self%deed(1)%slot%edition = self%deed(1)%edition
    end subroutine

    subroutine drop(self)
        class(owned_handle), intent(inout) :: self
        if (allocated(self%deed)) deallocate (self%deed)
    end subroutine

    logical function current(self)
        type(deed), intent(in) :: self
        current = associated(self%slot)
        if (current) current = self%slot%edition == self%edition
    end function

    logical function valid(self)
        type(deed), intent(in), target :: self
        valid = current(self)
        if (valid) valid = c_associated(self%slot%owner, c_loc(self))
    end function

    impure elemental subroutine give_up(self)
        type(deed), intent(inout), target :: self
        if (.not. valid(self)) return
        call self%slot%free(self%slot%handle)
        self%slot%edition = self%edition + 1
        call prinax_binding_lock()
        self%slot%next_vacant => vacant
        vacant => self%slot
        call prinax_binding_unlock()
    end subroutine

    ! A positive number that this process has not given before.
    integer(c_int64_t) function next_serial()
        call prinax_binding_lock()
        latest_serial = latest_serial + 1
        next_serial = latest_serial
        call prinax_binding_unlock()
    end function
end module
