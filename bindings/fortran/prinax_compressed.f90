! A sparse matrix in the caller's arrays, whatever their kinds.
module prinax_compressed
    use, intrinsic :: iso_c_binding
    use prinax_c
    use prinax_interop
    implicit none
    private
    public :: prinax_sparse, vector, vector_of, compressed, input_view

    type :: vector
        type(c_ptr) :: data = c_null_ptr
        integer(c_int64_t) :: length = 0
        integer(c_int32_t) :: type = 0
    end type

    ! Made by prinax_csr or prinax_csc. It points to its arrays, and must not outlive them.
    type :: prinax_sparse
        private
        integer :: along = 0 ! the dimension that the offsets follow: 1 for CSR, 2 for CSC
        type(vector) :: values, indices, offsets
        integer(c_int64_t) :: extents(2) = 0
        integer(c_int32_t) :: base = 1
    end type

    interface vector_of
        module procedure vector_of_int32, vector_of_int64
    end interface
    interface input_view
        module procedure sparse_view
    end interface

contains

    type(vector) function vector_of_int32(array) result(described)
        integer(c_int32_t), intent(in), pointer, contiguous :: array(:)
        described = vector(c_loc(array), size(array, kind=c_int64_t), prinax_int32)
    end function

    type(vector) function vector_of_int64(array) result(described)
        integer(c_int64_t), intent(in), pointer, contiguous :: array(:)
        described = vector(c_loc(array), size(array, kind=c_int64_t), prinax_int64)
    end function

    type(prinax_sparse) function compressed(along, values, indices, offsets, rows, columns, base) &
        result(x)
        integer, intent(in) :: along, rows, columns
        type(vector), intent(in) :: values, indices, offsets
        integer, intent(in), optional :: base
        x = prinax_sparse(along, values, indices, offsets, int([rows, columns], c_int64_t))
        if (present(base)) x%base = base
    end function

    ! Compressed rows whose observations run along dimension 2 are the data's compressed columns.
    type(prinax_view) function sparse_view(x, dim, type, steps) result(view)
        type(prinax_sparse), intent(in) :: x
        integer, intent(in), optional :: dim, type
        type(outcome), intent(inout) :: steps
        procedure(prinax_view_csr), pointer :: fill
        integer :: along
        call check_lengths(x, steps)
        along = observations_along(dim, steps)
        fill => prinax_view_csc
        if (along == x%along) fill => prinax_view_csr
        call fill(view, x%values%data, read_as(x%values%type, type, steps), x%extents(along), &
                  x%extents(3 - along), x%values%length, x%indices%data, x%offsets%data, &
                  x%indices%type, x%base)
    end function

    subroutine check_lengths(x, steps)
        type(prinax_sparse), intent(in) :: x
        type(outcome), intent(inout) :: steps
        character(*), parameter :: lines(2) = [character(7) :: "rows", "columns"]
        character(120) :: sentence
        if (x%along == 0) then
            sentence = "the sparse matrix was not made by prinax_csr or prinax_csc"
        else if (x%indices%length /= x%values%length) then
            write (sentence, "(*(g0))") "there are ", x%indices%length, " indices for ", &
                x%values%length, " values"
        else if (x%offsets%length /= x%extents(x%along) + 1) then
            write (sentence, "(*(g0))") "there are ", x%offsets%length, " offsets for ", &
                x%extents(x%along), " ", trim(lines(x%along)), ", which need one each and one more"
        else
            return
        end if
        call steps%fail(trim(sentence))
    end subroutine
end module
