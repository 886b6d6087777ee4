! Describes arrays of the type ELEMENT, which the C API calls `element_type`.
    use, intrinsic :: iso_c_binding
    use prinax_c, only: prinax_view
    use prinax_compressed, only: prinax_sparse, vector, vector_of, compressed
#ifdef FIELDS
    use prinax_fields
#endif
    use prinax_interop
    implicit none
    private
    public :: input_view, prinax_csr, prinax_csc

    interface input_view
        module procedure dense_view
#ifdef FIELDS
        module procedure surface_view, volume_view
#endif
    end interface

    ! The arrays are pointer arguments, so that the compiler refuses any that it would have to copy
    ! or that lacks the target attribute.
    interface prinax_csr
        module procedure csr_int32, csr_int64
    end interface
    interface prinax_csc
        module procedure csc_int32, csc_int64
    end interface

contains

    type(prinax_view) function dense_view(x, dim, type, steps) result(view)
        ELEMENT, intent(in), target :: x(:, :)
        integer, intent(in), optional :: dim, type
        type(outcome), intent(inout) :: steps
        integer(c_int64_t) :: extents(2), next(2)
        integer(c_int32_t) :: held
        type(c_ptr) :: corners(3)
        extents = shape(x, c_int64_t)
        next = min(extents, 2_c_int64_t)
        corners = c_null_ptr
        if (all(next > 0)) corners = [c_loc(x(1, 1)), c_loc(x(next(1), 1)), c_loc(x(1, next(2)))]
        held = read_as(element_type, type, steps)
        view = view_from(corners, extents, held, storage_size(x), dim, steps)
    end function

#ifdef FIELDS
    type(prinax_view) function surface_view(x, dim, type, steps) result(view)
        ELEMENT, intent(in), target :: x(:, :, :)
        integer, intent(in), optional :: dim, type
        type(outcome), intent(inout) :: steps
        integer(c_int64_t) :: n(3), next(3)
        type(c_ptr) :: corners(5)
        n = shape(x, c_int64_t)
        next = min(n, 2_c_int64_t)
        corners = c_null_ptr
        if (all(n > 0)) corners = [c_loc(x(1, 1, 1)), c_loc(x(next(1), 1, 1)), &
            c_loc(x(1, next(2), 1)), c_loc(x(1, 1, 1)), c_loc(x(1, 1, next(3)))]
        view = field_view(corners, [n(:2), 1_c_int64_t, n(3)], element_type, storage_size(x), &
                          dim, type, steps)
    end function

    type(prinax_view) function volume_view(x, dim, type, steps) result(view)
        ELEMENT, intent(in), target :: x(:, :, :, :)
        integer, intent(in), optional :: dim, type
        type(outcome), intent(inout) :: steps
        integer(c_int64_t) :: n(4), next(4)
        type(c_ptr) :: corners(5)
        n = shape(x, c_int64_t)
        next = min(n, 2_c_int64_t)
        corners = c_null_ptr
        if (all(n > 0)) corners = [c_loc(x(1, 1, 1, 1)), c_loc(x(next(1), 1, 1, 1)), &
            c_loc(x(1, next(2), 1, 1)), c_loc(x(1, 1, next(3), 1)), c_loc(x(1, 1, 1, next(4)))]
        view = field_view(corners, n, element_type, storage_size(x), dim, type, steps)
    end function
#endif

    type(vector) function vector_of_values(array) result(described)
        ELEMENT, intent(in), pointer, contiguous :: array(:)
        described = vector(c_loc(array), size(array, kind=c_int64_t), element_type)
    end function

    type(prinax_sparse) function csr_int32(values, indices, offsets, rows, columns, base) result(x)
        ELEMENT, intent(in), pointer, contiguous :: values(:)
        integer(c_int32_t), intent(in), pointer, contiguous :: indices(:), offsets(:)
        integer, intent(in) :: rows, columns
        integer, intent(in), optional :: base
        x = compressed(1, vector_of_values(values), vector_of(indices), vector_of(offsets), &
                       rows, columns, base)
    end function

    type(prinax_sparse) function csr_int64(values, indices, offsets, rows, columns, base) result(x)
        ELEMENT, intent(in), pointer, contiguous :: values(:)
        integer(c_int64_t), intent(in), pointer, contiguous :: indices(:), offsets(:)
        integer, intent(in) :: rows, columns
        integer, intent(in), optional :: base
        x = compressed(1, vector_of_values(values), vector_of(indices), vector_of(offsets), &
                       rows, columns, base)
    end function

    type(prinax_sparse) function csc_int32(values, indices, offsets, rows, columns, base) result(x)
        ELEMENT, intent(in), pointer, contiguous :: values(:)
        integer(c_int32_t), intent(in), pointer, contiguous :: indices(:), offsets(:)
        integer, intent(in) :: rows, columns
        integer, intent(in), optional :: base
        x = compressed(2, vector_of_values(values), vector_of(indices), vector_of(offsets), &
                       rows, columns, base)
    end function

    type(prinax_sparse) function csc_int64(values, indices, offsets, rows, columns, base) result(x)
        ELEMENT, intent(in), pointer, contiguous :: values(:)
        integer(c_int64_t), intent(in), pointer, contiguous :: indices(:), offsets(:)
        integer, intent(in) :: rows, columns
        integer, intent(in), optional :: base
        x = compressed(2, vector_of_values(values), vector_of(indices), vector_of(offsets), &
                       rows, columns, base)
    end function
#undef ELEMENT
#undef FIELDS
