! The model as a Fortran value, and its way to and from handles, files and bytes.
module prinax_models
    use, intrinsic :: iso_c_binding
    use prinax_c
    use prinax_handles
    use prinax_interop
    use prinax_ownership, only: next_serial
    implicit none
    private
    public :: prinax_model, prinax_column_name, prinax_save, prinax_load, prinax_to_bytes, &
        prinax_from_bytes, prinax_slice, prinax_join, handle_of, copy_model, adopt

    ! A fitted model: a plain value. The public components are for reading, and changing them has no
    ! effect on the procedures. prinax.h defines each.
    type :: prinax_model
        integer(c_int64_t) :: rows = 0, dropped_rows = 0
        integer(c_int64_t) :: whole_columns = 0, first_column = 1 ! counted from 1
        integer :: columns = 0, components = 0, rank = 0, passes = 0
        integer :: type = 0, route = prinax_route_auto, missing = prinax_missing_error
        integer :: centering = prinax_adjustment_none, scaling = prinax_adjustment_none
        logical :: whitens = .false.
        real(c_double) :: ddof = 0, total_variance = 0, noise_variance = 0, total_weight = 0, &
            fill_value = 0, variance_bound = 0
        real(c_double), allocatable :: axes(:, :) ! axes(:, j) is axis j
        real(c_double), allocatable :: stream_scores(:, :) ! n x k, if a stream kept them
        real(c_double), allocatable, dimension(:) :: variances, singular_values, ratios, &
            cumulative_ratios, means, center, scales, column_weights, column_variances, column_ratios
        logical, allocatable :: null_components(:), constant_columns(:)
        character, allocatable, private :: names(:, :) ! names(:, j) is padded with blanks
        integer(c_int8_t), allocatable, private :: bytes(:)
        integer(c_int64_t), private :: serial = 0 ! of the bytes, by which a workspace knows them
    end type

    interface prinax_slice
        module procedure cut
    end interface
    interface prinax_join
        module procedure join
    end interface
    interface prinax_save
        module procedure save
    end interface
    interface prinax_load
        module procedure load
    end interface
    interface prinax_to_bytes
        module procedure to_bytes
    end interface
    interface prinax_from_bytes
        module procedure from_bytes
    end interface

contains

    ! The model as the C API takes it. Pass it to release, with the same workspace.
    type(c_ptr) function handle_of(model, workspace, steps)
        type(prinax_model), intent(in) :: model
        type(prinax_workspace), intent(inout), optional :: workspace
        type(outcome), intent(inout) :: steps
        handle_of = decode(model%bytes, model%serial, workspace, steps)
    end function

    ! Empty if the model has no names, or no such column.
    pure function prinax_column_name(model, column) result(name)
        type(prinax_model), intent(in) :: model
        integer, intent(in) :: column
        character(:), allocatable :: name
        name = ""
        if (.not. allocated(model%names)) return
        if (column < 1 .or. column > size(model%names, 2)) return
        name = trim(transfer(model%names(:, column), repeat(" ", size(model%names, 1))))
    end function

    ! Replaces the file at `path` atomically.
    subroutine save(model, path, stat, errmsg)
        type(prinax_model), intent(in) :: model
        character(*), intent(in) :: path
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(c_ptr) :: handle
        handle = handle_of(model, steps=steps)
        if (steps%ok()) call steps%check(prinax_model_save(handle, c_string(path)))
        call release(handle)
        call steps%report(stat, errmsg)
    end subroutine

    subroutine load(model, path, stat, errmsg)
        type(prinax_model), intent(inout) :: model
        character(*), intent(in) :: path
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(c_ptr) :: handle
        handle = c_null_ptr
        call steps%check(prinax_model_load(c_string(path), handle))
        call adopt(model, handle, steps)
        call steps%report(stat, errmsg)
    end subroutine

    ! What save would write; no bytes if the model has not been fitted.
    pure function to_bytes(model) result(bytes)
        type(prinax_model), intent(in) :: model
        integer(c_int8_t), allocatable :: bytes(:)
        if (allocated(model%bytes)) then
            bytes = model%bytes
        else
            allocate (bytes(0))
        end if
    end function

    subroutine from_bytes(model, bytes, stat, errmsg)
        type(prinax_model), intent(inout) :: model
        integer(c_int8_t), intent(in) :: bytes(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(c_ptr) :: handle
        handle = c_null_ptr
        call steps%check(prinax_model_load_buffer(bytes, size(bytes, kind=c_int64_t), handle))
        call adopt(model, handle, steps)
        call steps%report(stat, errmsg)
    end subroutine

    ! Sets the slice to `count` columns of the model, from column `first` of the whole.
    subroutine cut(model, first, count, slice, stat, errmsg)
        type(prinax_model), intent(in) :: model
        integer, intent(in) :: first, count
        type(prinax_model), intent(inout) :: slice
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(c_ptr) :: source, handle
        source = handle_of(model, steps=steps)
        handle = c_null_ptr
        if (steps%ok()) call steps%check( &
            prinax_model_slice(source, first - 1_c_int64_t, int(count, c_int64_t), handle))
        call release(source)
        call adopt(slice, handle, steps)
        call steps%report(stat, errmsg)
    end subroutine

    ! Sets the model to neighbouring slices, side by side.
    subroutine join(slices, model, stat, errmsg)
        type(prinax_model), intent(in) :: slices(:)
        type(prinax_model), intent(inout) :: model
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(c_ptr) :: sources(size(slices)), handle
        integer :: i
        do i = 1, size(slices)
            sources(i) = handle_of(slices(i), steps=steps)
        end do
        handle = c_null_ptr
        if (steps%ok()) &
            call steps%check(prinax_model_join(sources, size(slices, kind=c_int64_t), handle))
        do i = 1, size(slices)
            call release(sources(i))
        end do
        call adopt(model, handle, steps)
        call steps%report(stat, errmsg)
    end subroutine

    ! Frees the handle, once the model is a copy of it or a step has failed.
    subroutine adopt(model, handle, steps)
        type(prinax_model), intent(inout) :: model
        type(c_ptr), intent(in) :: handle
        type(outcome), intent(inout) :: steps
        if (steps%ok()) call copy_model(model, handle, steps)
        call release(handle)
    end subroutine

    ! Arrays that already have the right shape are reused.
    subroutine copy_model(model, handle, steps)
        type(prinax_model), intent(inout) :: model
        type(c_ptr), intent(in) :: handle
        type(outcome), intent(inout) :: steps
        integer(c_int8_t), allocatable :: bytes(:)
        real(c_double), pointer, contiguous :: axes(:, :), scores(:, :)
        integer(c_int64_t) :: length
        integer :: p, k

        length = prinax_model_saved_size(handle)
        allocate (bytes(length))
        call steps%check(prinax_model_save_buffer(handle, bytes, length))
        if (.not. steps%ok()) return
        call move_alloc(bytes, model%bytes)
        model%serial = next_serial()

        p = int(prinax_model_columns(handle))
        k = int(prinax_model_components(handle))
        model%rows = prinax_model_rows(handle)
        model%dropped_rows = prinax_model_dropped_rows(handle)
        model%total_weight = prinax_model_total_weight(handle)
        model%columns = p
        model%whole_columns = prinax_model_whole_columns(handle)
        model%first_column = prinax_model_first_column(handle) + 1
        model%components = k
        model%rank = int(prinax_model_rank(handle))
        model%passes = prinax_model_passes(handle)
        model%type = prinax_model_type(handle)
        model%route = prinax_model_route(handle)
        model%whitens = prinax_model_whitens(handle) /= 0
        model%centering = prinax_model_centering(handle)
        model%scaling = prinax_model_scaling(handle)
        model%ddof = prinax_model_ddof(handle)
        model%missing = prinax_model_missing(handle)
        model%fill_value = prinax_model_fill_value(handle)
        model%total_variance = prinax_model_total_variance(handle)
        model%noise_variance = prinax_model_noise_variance(handle)
        model%variance_bound = prinax_model_variance_bound(handle)
        if (allocated(model%stream_scores)) deallocate (model%stream_scores)
        if (c_associated(prinax_model_stream_scores(handle))) then
            call c_f_pointer(prinax_model_stream_scores(handle), scores, &
                             [int(k, c_int64_t), model%rows])
            model%stream_scores = transpose(scores)
        end if
        call c_f_pointer(prinax_model_axes(handle), axes, [p, k])
        call copy_matrix(axes, model%axes)
        call copy_reals(prinax_model_variances(handle), k, model%variances)
        call copy_reals(prinax_model_singular_values(handle), k, model%singular_values)
        call copy_reals(prinax_model_ratios(handle), k, model%ratios)
        call copy_reals(prinax_model_cumulative_ratios(handle), k, model%cumulative_ratios)
        call copy_flags(prinax_model_null_components(handle), k, model%null_components)
        call copy_reals(prinax_model_means(handle), p, model%means)
        call copy_reals(prinax_model_center(handle), p, model%center)
        call copy_reals(prinax_model_scales(handle), p, model%scales)
        call copy_reals(prinax_model_column_weights(handle), p, model%column_weights)
        call copy_reals(prinax_model_column_variances(handle), p, model%column_variances)
        call copy_reals(prinax_model_column_ratios(handle), p, model%column_ratios)
        call copy_flags(prinax_model_constant_columns(handle), p, model%constant_columns)
        call copy_names(handle, p, model%names)
    end subroutine

    ! Assigning straight from a pointer would go through a temporary array.
    subroutine copy_matrix(values, copy)
        real(c_double), intent(in), contiguous :: values(:, :)
        real(c_double), allocatable, intent(inout) :: copy(:, :)
        copy = values
    end subroutine

    subroutine copy_reals(address, length, copy)
        type(c_ptr), intent(in) :: address
        integer, intent(in) :: length
        real(c_double), allocatable, intent(inout) :: copy(:)
        real(c_double), pointer, contiguous :: values(:)
        call c_f_pointer(address, values, [length])
        copy = values
    end subroutine

    subroutine copy_flags(address, length, copy)
        type(c_ptr), intent(in) :: address
        integer, intent(in) :: length
        logical, allocatable, intent(inout) :: copy(:)
        integer(c_int8_t), pointer, contiguous :: flags(:)
        call c_f_pointer(address, flags, [length])
        copy = flags /= 0
    end subroutine

    subroutine copy_names(handle, columns, names)
        type(c_ptr), intent(in) :: handle
        integer, intent(in) :: columns
        character, allocatable, intent(out) :: names(:, :)
        type(c_ptr), allocatable :: addresses(:)
        character, pointer :: name(:)
        integer(c_int64_t) :: j
        if (.not. c_associated(prinax_model_column_name(handle, 0_c_int64_t))) return
        allocate (addresses(columns))
        addresses(:) = [(prinax_model_column_name(handle, j - 1), j=1, columns)]
        allocate (names(maxval([1_c_size_t, (c_strlen(addresses(j)), j=1, columns)]), columns))
        names = " "
        do j = 1, columns
            call c_f_pointer(addresses(j), name, [c_strlen(addresses(j))])
            names(:size(name), j) = name
        end do
    end subroutine
end module
