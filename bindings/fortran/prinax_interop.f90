! Fortran's arrays, strings, optional arguments and errors, in the terms of the C API.
module prinax_interop
    use, intrinsic :: iso_c_binding
    use prinax_c
    implicit none
    private
    public :: prinax_failure, prinax_last_failure
    public :: outcome, view_from, observations_along, read_as, writable
    public :: c_string, string_at, c_strlen, count_of, limit_of, whitening, flag, check_length

    ! The facts of a failure. prinax.h defines each.
    type :: prinax_failure
        integer :: reason = prinax_reason_other
        character(32) :: argument = ""
        integer(c_int64_t) :: row = 0, column = 0 ! counted from 1; 0 if there is none
        integer :: errno = 0
    end type

    ! The first failure among the steps of one call, and what its reader needs until the call ends.
    type :: outcome
        integer :: status = prinax_ok
        character(:), allocatable :: sentence
        type(prinax_error_fields), allocatable :: fields ! if the library reported it
        integer(c_int8_t), allocatable :: context(:)
    contains
        procedure :: ok, check, fail, publish, report, keep
    end type

    interface
        pure integer(c_size_t) function c_strlen(string) bind(c, name="strlen")
            import
            type(c_ptr), value :: string
        end function
    end interface

contains

    pure logical function ok(self)
        class(outcome), intent(in) :: self
        ok = self%status == prinax_ok
    end function

    ! Takes the status that a C call has just returned.
    subroutine check(self, status)
        class(outcome), intent(inout) :: self
        integer(c_int32_t), intent(in) :: status
        type(c_ptr) :: sentence
        if (status == prinax_ok .or. .not. self%ok()) return
        self%fields = last_fields()
        sentence = prinax_last_error_one_based()
        call self%fail(string_at(sentence), status)
    end subroutine

    subroutine fail(self, sentence, status)
        class(outcome), intent(inout) :: self
        character(*), intent(in) :: sentence
        integer(c_int32_t), intent(in), optional :: status
        if (.not. self%ok()) return
        self%status = prinax_error_argument
        if (present(status)) self%status = status
        self%sentence = sentence
    end subroutine

    ! Makes this failure the thread's last error again, which later steps may have replaced.
    subroutine publish(self)
        class(outcome), intent(in) :: self
        call prinax_set_last_error(c_string(self%sentence))
        if (allocated(self%fields)) call prinax_set_last_error_fields(self%fields)
    end subroutine

    type(prinax_error_fields) function last_fields()
        type(prinax_error_fields), pointer :: fields
        call c_f_pointer(prinax_last_error_fields(), fields)
        last_fields = fields
    end function

    ! The facts of the call on this thread that has just set stat to an error.
    type(prinax_failure) function prinax_last_failure() result(failure)
        type(prinax_error_fields), target :: fields
        fields = last_fields()
        failure = prinax_failure(fields%reason, string_at(c_loc(fields%argument)), fields%row + 1, &
                                 fields%column + 1, fields%system_error)
    end function

    ! As the allocate statement does: without stat, a failure stops the program.
    subroutine report(self, stat, errmsg)
        class(outcome), intent(in) :: self
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (present(stat)) stat = self%status
        if (self%ok()) return
        if (.not. present(stat)) error stop "prinax: "//self%sentence
        if (present(errmsg)) errmsg = self%sentence
        call self%publish()
    end subroutine

    ! The address of a copy of these bytes.
    type(c_ptr) function keep(self, bytes)
        class(outcome), intent(inout), target :: self
        integer(c_int8_t), intent(in) :: bytes(:)
        self%context = bytes
        keep = c_loc(self%context)
    end function

    ! For a vector whose length the C API cannot see.
    subroutine check_length(length, needed, name, steps)
        integer(c_int64_t), intent(in) :: length, needed
        character(*), intent(in) :: name
        type(outcome), intent(inout) :: steps
        character(120) :: sentence
        if (length == needed) return
        write (sentence, "(*(g0))") name, " has ", length, " values, but needs ", needed
        call steps%fail(trim(sentence))
    end subroutine

    pure function c_string(string)
        character(*), intent(in) :: string
        character(len_trim(string) + 1, c_char) :: c_string
        c_string = trim(string)//c_null_char
    end function

    ! The length is not deferred, because gfortran keeps such a length in a static variable that
    ! threads would share.
    function string_at(address) result(string)
        type(c_ptr), intent(in) :: address
        character(c_strlen(address)) :: string
        character(kind=c_char), pointer :: characters(:)
        call c_f_pointer(address, characters, [len(string)])
        if (len(string) > 0) string = transfer(characters, string)
    end function

    ! Views the array that has these corners: its first element, and that element's neighbour along
    ! each dimension. The observations that run along dimension `dim` become the view's rows.
    type(prinax_view) function view_from(corners, extents, element_type, bits, dim, steps) &
        result(view)
        type(c_ptr), intent(in) :: corners(3)
        integer(c_int64_t), intent(in) :: extents(2)
        integer(c_int32_t), intent(in) :: element_type
        integer, intent(in) :: bits ! in an element
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        integer(c_intptr_t) :: bytes(2), width
        integer(c_int64_t) :: strides(2)
        integer :: along

        width = bits/8
        bytes = [transfer(corners(2), width), transfer(corners(3), width)] - &
                transfer(corners(1), width)
        if (any(mod(bytes, width) /= 0)) call steps%fail("an array's elements are not aligned")
        strides = bytes/width

        along = observations_along(dim, steps)
        call prinax_view_dense(view, corners(1), element_type, extents(along), extents(3 - along), &
                               strides(along), strides(3 - along))
    end function

    integer function observations_along(dim, steps) result(along)
        integer, intent(in), optional :: dim
        type(outcome), intent(inout) :: steps
        along = 1
        if (.not. present(dim)) return
        if (dim /= 1 .and. dim /= 2) call steps%fail("dim must be 1 or 2")
        if (dim == 2) along = 2
    end function

    ! The type of elements that are declared as one type, and may hold the bits of another.
    integer(c_int32_t) function read_as(declared, type, steps)
        integer(c_int32_t), intent(in) :: declared
        integer, intent(in), optional :: type
        type(outcome), intent(inout) :: steps
        read_as = declared
        if (.not. present(type)) return
        select case (type)
        case (prinax_uint8)
            if (declared == prinax_int8) read_as = type
        case (prinax_uint16, prinax_float16, prinax_bfloat16)
            if (declared == prinax_int16) read_as = type
        end select
        if (read_as /= type) call steps%fail("type does not suit the array: uint8 needs int8 "// &
                                             "elements, and uint16 and half floats need int16")
    end function

    type(prinax_view) function writable(layout) result(view)
        type(prinax_view), intent(in) :: layout
        call prinax_view_output(view, layout%data, layout%type, layout%rows, layout%columns, &
                                layout%row_stride, layout%column_stride)
    end function

    pure integer(c_int64_t) function count_of(components)
        integer, intent(in), optional :: components
        count_of = 0
        if (present(components)) count_of = components
    end function

    pure integer(c_int32_t) function limit_of(threads)
        integer, intent(in), optional :: threads
        limit_of = int(count_of(threads), c_int32_t)
    end function

    pure integer(c_int32_t) function flag(enabled)
        logical, intent(in) :: enabled
        flag = merge(1_c_int32_t, 0_c_int32_t, enabled)
    end function

    pure integer(c_int32_t) function whitening(whiten)
        logical, intent(in), optional :: whiten
        whitening = prinax_whiten_as_fitted
        if (present(whiten)) whitening = merge(prinax_whiten_yes, prinax_whiten_no, whiten)
    end function
end module
