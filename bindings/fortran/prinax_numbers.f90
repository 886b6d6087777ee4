! Arguments that may be of several kinds, as the real64 values that the C API takes.
module prinax_numbers
    use, intrinsic :: iso_c_binding
    use prinax_interop, only: outcome
    implicit none
    private
    public :: number, as_written, flatten

    ! The values of a vector or a grid, in the order of the columns. Only scalars may be class(*):
    ! gfortran 12 passes a class(*) array the wrong elements of a section such as cells%area.
    interface flatten
        module procedure flatten_real32, flatten_real64
    end interface

contains

    real(c_double) function number(value, name, steps)
        class(*), intent(in) :: value
        character(*), intent(in) :: name
        type(outcome), intent(inout) :: steps
        select type (value)
        type is (real(c_double))
            number = value
        type is (real(c_float))
            number = value
        type is (integer(c_int8_t))
            number = value
        type is (integer(c_int16_t))
            number = value
        type is (integer(c_int32_t))
            number = value
        type is (integer(c_int64_t))
            number = real(value, c_double)
        class default
            number = 0
            call steps%fail(name//" must be a real32, a real64 or an integer")
        end select
    end function

    ! Takes a real32 for the shortest decimal that rounds to it. Merely widened, fill_value=1e20
    ! would be 1.00000002e20, and would miss the gaps of real64 data.
    real(c_double) function as_written(value, name, steps) result(decimal)
        class(*), intent(in) :: value
        character(*), intent(in) :: name
        type(outcome), intent(inout) :: steps
        character(*), parameter :: forms(*) = ["(es16.5)", "(es16.6)", "(es16.7)", "(es16.8)"]
        character(16) :: text
        integer :: i
        decimal = number(value, name, steps)
        select type (value)
        type is (real(c_float))
            do i = 1, size(forms)
                write (text, forms(i)) value
                read (text, *) decimal
                if (transfer(real(decimal, c_float), 0_c_int32_t) == transfer(value, 0_c_int32_t)) &
                    return
            end do
        end select
    end function

    subroutine flatten_real32(values, name, steps, flat)
        real(c_float), intent(in) :: values(..)
        include 'prinax_flatten.inc'
    end subroutine

    subroutine flatten_real64(values, name, steps, flat)
        real(c_double), intent(in) :: values(..)
        include 'prinax_flatten.inc'
    end subroutine

    ! gfortran's `select rank` also comes here with an empty expression, such as the weights of a
    ! process that has no cells.
    subroutine flatten_other(dimensions, name, steps, flat)
        integer, intent(in) :: dimensions
        character(*), intent(in) :: name
        type(outcome), intent(inout) :: steps
        real(c_double), allocatable, intent(out) :: flat(:)
        allocate (flat(0))
        if (dimensions < 1 .or. dimensions > 3) &
            call steps%fail(name//" must have 1, 2 or 3 dimensions")
    end subroutine
end module
