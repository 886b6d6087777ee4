! Run with a leak checker, this also shows that nothing leaks or is freed twice.
program streams
    use, intrinsic :: ieee_arithmetic, only: ieee_quiet_nan, ieee_value
    use cases
    implicit none
    character(200) :: errmsg
    integer :: stat

    call rows_one_at_a_time_give_the_batch_result()
    call merging_counts_the_shift_between_means()
    call weights_count_rows_and_mask_columns()
    call assignment_and_checkpoints_resume()
    call other_copies_are_not_open()
    call the_right_side_may_be_a_temporary_copy()
    call bad_batches_change_nothing()
    call bounded_streams_keep_scores_and_are_cut_and_joined()

contains

    function stream_of(x) result(stream)
        real(real64), intent(in) :: x(:, :)
        type(prinax_stream) :: stream
        call prinax_stream_create(stream, size(x, 2))
        call prinax_stream_push(stream, x)
    end function

    subroutine expect_stream_of_b(stream, behaviour)
        type(prinax_stream), intent(in) :: stream
        character(*), intent(in) :: behaviour
        type(prinax_model) :: model
        call prinax_stream_solve(stream, model)
        call expect_b(model, behaviour)
    end subroutine

    subroutine bounded_streams_keep_scores_and_are_cut_and_joined()
        type(prinax_stream) :: stream, slices(2), joined
        type(prinax_model) :: model, parts(2), whole
        call prinax_stream_create(stream, 3, max_rank=3, keep_scores=.true.)
        call prinax_stream_push(stream, b)
        call prinax_slice(stream, 1, 1, slices(1))
        call prinax_slice(stream, 2, 2, slices(2))
        call expect(prinax_stream_first_column(slices(2)) == 2, "a slice knows where it starts")
        call expect(prinax_stream_whole_columns(slices(2)) == 3, "a slice knows the whole")
        call expect(prinax_stream_max_rank(slices(2)) == 3, "a slice knows its rank")
        call prinax_join(slices, joined)
        call prinax_stream_solve(joined, model)
        call expect(near(model%stream_scores, b_scores), "a stream keeps its scores")
        call prinax_slice(model, 1, 2, parts(1))
        call prinax_slice(model, 3, 1, parts(2))
        call prinax_join(parts, whole)
        call expect_b(whole, "slices join into the whole")
    end subroutine

    subroutine rows_one_at_a_time_give_the_batch_result()
        type(prinax_stream) :: stream
        type(prinax_model) :: model
        integer :: i
        call prinax_stream_create(stream, 7)
        call prinax_stream_create(stream, 3)
        do i = 1, 4
            call prinax_stream_push(stream, b(i, :))
            call prinax_stream_push(stream, b(:0, :))
        end do
        call expect(prinax_stream_rows(stream) == 4, "a stream counts its rows")
        call expect(prinax_stream_columns(stream) == 3, "a stream knows its columns")
        call expect_stream_of_b(stream, "rows one at a time give the batch result")
        call prinax_stream_solve(stream, model, fraction=0.9_real64)
        call expect(model%components == 2, "k is chosen when solving")
    end subroutine

    subroutine merging_counts_the_shift_between_means()
        type(prinax_stream) :: pair(2)
        type(prinax_model) :: model
        integer :: i
        call prinax_stream_create(pair(1), 3)
        call prinax_stream_create(pair(2), 3)
        do i = 1, 12500
            call prinax_stream_push(pair(1), b)
            call prinax_stream_push(pair(2), nint(transpose(b)) + spread([4, 6, 12], 2, 4), dim=2)
        end do
        call prinax_stream_merge(pair(1), pair(2))
        call prinax_stream_solve(pair(1), model, ddof=0)
        call expect(near(model%means, [2d0, 3d0, 6d0]) .and. &
                    near(model%variances, [490d0, 196d0, 49d0]), "merged streams give the whole")
    end subroutine

    subroutine weights_count_rows_and_mask_columns()
        type(prinax_stream) :: stream
        type(prinax_model) :: model
        real(real64) :: x(4, 4)
        x = ieee_value(1.0_real64, ieee_quiet_nan)
        x(:, :3) = b
        call prinax_stream_create(stream, 4, column_weights=reshape([1d0, 1d0, 1d0, 0d0], [2, 2]))
        call prinax_stream_push(stream, x, weights=[2d0, 2d0, 2d0, 0d0])
        call prinax_stream_push(stream, x(4, :), weight=2d0)
        call prinax_stream_solve(stream, model, components=3, ddof=0)
        call expect(near(model%variances, [441d0, 196d0, 49d0]) .and. &
                    near([model%total_weight], [8d0]), "weights count rows and mask columns")
    end subroutine

    subroutine assignment_and_checkpoints_resume()
        character(*), parameter :: path = "stream.prinax"
        type(prinax_stream), allocatable :: original, moved
        type(prinax_stream) :: copies(3), closed
        integer :: i, unit
        allocate (original)
        original = stream_of(2*b)
        original = stream_of(b(:2, :))
        original = original
        call move_alloc(original, moved)
        copies(1) = moved
        call prinax_from_bytes(copies(2), prinax_to_bytes(moved))
        call prinax_save(moved, path)
        call prinax_stream_push(moved, b)
        deallocate (moved)
        call prinax_load(copies(3), path)
        open (newunit=unit, file=path)
        close (unit, status="delete")
        do i = 1, 3
            call prinax_stream_push(copies(i), b(3:, :))
            call expect_stream_of_b(copies(i), "a copy or a checkpoint resumes")
        end do
        copies(1) = closed
        call expect(size(prinax_to_bytes(copies(1))) == 0, "assigning a closed stream closes")
        call prinax_stream_free(copies(2))
        call prinax_stream_free(copies(2))
        call expect(prinax_stream_columns(copies(2)) == 0, "a stream can be closed early")
    end subroutine

    subroutine other_copies_are_not_open()
        type(prinax_stream), allocatable :: original, copy
        allocate (original)
        original = stream_of(b)
        allocate (copy, source=original)
        call prinax_stream_push(copy, b, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "it is a copy")
        call expect_stream_of_b(original, "a sourced copy leaves its original alone")
        deallocate (original)
        allocate (original, source=copy) ! which may lie just where the original did
        call expect(prinax_stream_rows(original) == 0, "a copy of a copy is not open")
    end subroutine

    subroutine the_right_side_may_be_a_temporary_copy()
        type(prinax_stream) :: original, assigned
        type(prinax_stream), allocatable :: temporary
        original = stream_of(b)
        allocate (temporary, source=original)
        assigned = temporary
        original = temporary
        call expect_stream_of_b(original, "assigning a stream's own copy to it changes nothing")
        call prinax_stream_push(original, b)
        call expect_stream_of_b(assigned, "a stream is assigned through a copy")
        assigned = temporary
        call expect(prinax_stream_columns(assigned) == 0, "a copy never gives later rows")
    end subroutine

    subroutine bad_batches_change_nothing()
        type(prinax_stream) :: stream
        real(real64) :: x(4, 3)
        call prinax_stream_push(stream, b, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "not been created")
        stream = stream_of(b)
        x = b
        x(3, 2) = ieee_value(1.0_real64, ieee_quiet_nan)
        call prinax_stream_push(stream, x, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_data, "row 3, column 2")
        call prinax_stream_push(stream, b, weights=[1d0], stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "1 values, but needs 4")
        call prinax_load(stream, "no such folder/stream", stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_io, "no such folder")
        call expect_stream_of_b(stream, "failures leave the stream as it was")
    end subroutine
end program
