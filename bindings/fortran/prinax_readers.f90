! A matrix that the caller's procedure hands over a block at a time, whatever its kind.
module prinax_readers
    use, intrinsic :: iso_c_binding
    use prinax_c
    use prinax_interop
    implicit none
    private
    public :: prinax_reader, prinax_real32_reader, prinax_real64_reader, input_view

    ! Sets block to the section of the array that starts at (i, j). A stat other than 0 fails the
    ! call that is reading.
    abstract interface
        subroutine read_real32(i, j, block, stat)
            import
            integer(c_int64_t), intent(in) :: i, j
            real(c_float), intent(out) :: block(:, :)
            integer, intent(out) :: stat
        end subroutine

        subroutine read_real64(i, j, block, stat)
            import
            integer(c_int64_t), intent(in) :: i, j
            real(c_double), intent(out) :: block(:, :)
            integer, intent(out) :: stat
        end subroutine
    end interface

    ! Stands for an array of rank 2. Made by prinax_real32_reader or prinax_real64_reader.
    type :: prinax_reader
        private
        type(c_funptr) :: read = c_null_funptr
        integer(c_int32_t) :: type = 0
        integer(c_int64_t) :: extents(2) = 0
        integer :: along = 1 ! the dimension of the observations
        logical :: resident = .false. ! whether the data are in memory, or cheap to make
    end type

    interface prinax_real32_reader
        module procedure real32_int32, real32_int64
    end interface
    interface prinax_real64_reader
        module procedure real64_int32, real64_int64
    end interface
    interface input_view
        module procedure reader_view
    end interface

contains

    type(prinax_reader) function real32_int32(read, extents, resident) result(x)
        procedure(read_real32) :: read
        integer(c_int32_t), intent(in) :: extents(2)
        logical, intent(in), optional :: resident
        x = real32_int64(read, int(extents, c_int64_t), resident)
    end function

    type(prinax_reader) function real32_int64(read, extents, resident) result(x)
        procedure(read_real32) :: read
        integer(c_int64_t), intent(in) :: extents(2)
        logical, intent(in), optional :: resident
        x = prinax_reader(c_funloc(read), prinax_float32, extents)
        if (present(resident)) x%resident = resident
    end function

    type(prinax_reader) function real64_int32(read, extents, resident) result(x)
        procedure(read_real64) :: read
        integer(c_int32_t), intent(in) :: extents(2)
        logical, intent(in), optional :: resident
        x = real64_int64(read, int(extents, c_int64_t), resident)
    end function

    type(prinax_reader) function real64_int64(read, extents, resident) result(x)
        procedure(read_real64) :: read
        integer(c_int64_t), intent(in) :: extents(2)
        logical, intent(in), optional :: resident
        x = prinax_reader(c_funloc(read), prinax_float64, extents)
        if (present(resident)) x%resident = resident
    end function

    type(prinax_view) function reader_view(x, dim, type, steps) result(view)
        type(prinax_reader), intent(in) :: x
        integer, intent(in), optional :: dim, type
        type(outcome), intent(inout) :: steps
        integer(c_int32_t), parameter :: orders(2) = [prinax_column_major, prinax_row_major]
        type(prinax_reader) :: context
        if (x%type == 0) call steps%fail( &
            "the reader was not made by prinax_real32_reader or prinax_real64_reader")
        context = x
        context%along = observations_along(dim, steps)
        call prinax_view_reader(view, c_funloc(answer), &
                                steps%keep(transfer(context, [0_c_int8_t])), &
                                read_as(x%type, type, steps), x%extents(context%along), &
                                x%extents(3 - context%along), orders(context%along))
        call prinax_view_set_resident(view, flag(x%resident))
    end function

    integer(c_int32_t) function answer(context, row, column, block) bind(c, name="")
        type(c_ptr), value :: context
        integer(c_int64_t), value :: row, column
        type(prinax_view), intent(inout) :: block
        type(prinax_reader), pointer :: x
        procedure(read_real32), pointer :: read32
        procedure(read_real64), pointer :: read64
        real(c_float), pointer, contiguous :: block32(:, :)
        real(c_double), pointer, contiguous :: block64(:, :)
        integer(c_int64_t) :: first(2), extents(2)
        integer :: stat
        call c_f_pointer(context, x)
        first = cshift([row, column] + 1, x%along - 1)
        extents = cshift([block%rows, block%columns], x%along - 1)
        if (x%type == prinax_float32) then
            call c_f_procpointer(x%read, read32)
            call c_f_pointer(block%data, block32, extents)
            call read32(first(1), first(2), block32, stat)
        else
            call c_f_procpointer(x%read, read64)
            call c_f_pointer(block%data, block64, extents)
            call read64(first(1), first(2), block64, stat)
        end if
        answer = int(stat, c_int32_t)
    end function
end module
