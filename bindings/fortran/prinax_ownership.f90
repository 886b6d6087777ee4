! A handle of the C API that belongs to one Fortran variable, and is freed with it.
!
! Fortran copies a value in ways that no defined assignment sees (source=, array constructors), so a
! copy must be able to tell that the handle is not its own. The handle lies in a slot, which names
! the address of its owner's deed. A later copy may get that address once the owner is gone, so each
! use of a slot also has a serial number. Slots are reused but never freed, and any copy may look.
module prinax_ownership
    use, intrinsic :: iso_c_binding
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
        integer(c_int64_t) :: serial = 0
        procedure(free_handle), pointer, nopass :: free => null()
        type(slot), pointer :: next_vacant => null()
    end type

    type :: deed
        type(slot), pointer :: slot => null()
        integer(c_int64_t) :: serial = 0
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
        procedure :: get, take, drop, is_copy
    end type

    interface
        integer(c_int) function pthread_mutex_lock(mutex) bind(c)
            import
            integer(c_int64_t), intent(inout) :: mutex(*)
        end function

        integer(c_int) function pthread_mutex_unlock(mutex) bind(c)
            import
            integer(c_int64_t), intent(inout) :: mutex(*)
        end function
    end interface

    ! The mutex guards the other two. Zeros are PTHREAD_MUTEX_INITIALIZER on Linux and the BSDs.
    integer(c_int64_t), volatile :: mutex(8) = 0, latest_serial = 0
    type(slot), pointer, volatile :: vacant => null()

contains

    ! Null if the variable has no handle of its own.
    type(c_ptr) function get(self)
        class(owned_handle), intent(in) :: self
        get = c_null_ptr
        if (.not. allocated(self%deed)) return
        if (valid(self%deed(1))) get = self%deed(1)%slot%handle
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
        call lock()
        place => vacant
        if (associated(place)) vacant => place%next_vacant
        call unlock()
        if (.not. associated(place)) allocate (place)
        allocate (self%deed(1))
        place = slot(handle, c_loc(self%deed(1)), next_serial())
        place%free => free
        self%deed(1)%slot => place
        self%deed(1)%serial = place%serial
    end subroutine

    subroutine drop(self)
        class(owned_handle), intent(inout) :: self
        if (allocated(self%deed)) deallocate (self%deed)
    end subroutine

    logical function valid(self)
        type(deed), intent(in), target :: self
        valid = associated(self%slot)
        if (valid) valid = self%slot%serial == self%serial .and. &
                           c_associated(self%slot%owner, c_loc(self))
    end function

    impure elemental subroutine give_up(self)
        type(deed), intent(inout), target :: self
        if (.not. valid(self)) return
        call self%slot%free(self%slot%handle)
        call lock()
        self%slot = slot(next_vacant=vacant)
        vacant => self%slot
        call unlock()
    end subroutine

    ! A positive number that this process has not given before.
    integer(c_int64_t) function next_serial()
        call lock()
        latest_serial = latest_serial + 1
        next_serial = latest_serial
        call unlock()
    end function

    subroutine lock()
        if (pthread_mutex_lock(mutex) /= 0) error stop "prinax: cannot lock a mutex"
    end subroutine

    subroutine unlock()
        if (pthread_mutex_unlock(mutex) /= 0) error stop "prinax: cannot unlock a mutex"
    end subroutine
end module
