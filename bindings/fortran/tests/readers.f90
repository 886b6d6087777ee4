module callbacks
    use, intrinsic :: iso_fortran_env, only: int64
    use cases
    implicit none
    integer :: reports = 0

contains

    subroutine read_b(i, j, block, stat)
        integer(int64), intent(in) :: i, j
        real(real64), intent(out) :: block(:, :)
        integer, intent(out) :: stat
        block = b(i:i + size(block, 1) - 1, j:j + size(block, 2) - 1)
        stat = 0
    end subroutine

    subroutine read_b_transposed(i, j, block, stat)
        integer(int64), intent(in) :: i, j
        real(real32), intent(out) :: block(:, :)
        integer, intent(out) :: stat
        block = real(transpose(b(j:j + size(block, 2) - 1, i:i + size(block, 1) - 1)), real32)
        stat = 0
    end subroutine

    ! Observation n is (n, 2n), and they run along the second dimension.
    subroutine read_ramp(i, j, block, stat)
        integer(int64), intent(in) :: i, j
        real(real64), intent(out) :: block(:, :)
        integer, intent(out) :: stat
        integer :: m, n
        do concurrent (m=1:size(block, 1), n=1:size(block, 2))
            block(m, n) = real((i + m - 1)*(j + n - 1), real64)
        end do
        stat = 0
    end subroutine

    subroutine read_and_fail(i, j, block, stat)
        integer(int64), intent(in) :: i, j
        real(real64), intent(out) :: block(:, :)
        integer, intent(out) :: stat
        call read_b(i, j, block, stat)
        stat = 5
    end subroutine

    logical function go_on(pass, done)
        integer, intent(in) :: pass
        real(real64), intent(in) :: done
        reports = reports + 1
        go_on = pass >= 1 .and. done >= 0 .and. done <= 1
    end function

    logical function cancel(pass, done)
        integer, intent(in) :: pass
        real(real64), intent(in) :: done
        cancel = .not. go_on(pass, done)
    end function
end module

program readers
    use callbacks
    implicit none

    call readers_serve_every_call_that_takes_one()
    call progress_is_reported_and_can_cancel()

contains

    subroutine readers_serve_every_call_that_takes_one()
        type(prinax_reader) :: x, unmade
        type(prinax_model) :: model
        type(prinax_stream) :: stream
        real(real64) :: scores(4, 3), covariance(3, 3), t2(4), q(4)
        real(real32) :: transposed(3, 4)
        character(200) :: errmsg
        integer :: stat
        x = prinax_real64_reader(read_b, [4, 3])
        call prinax_fit(model, x)
        call expect_b(model, "a reader fits")
        call prinax_transform(model, x, scores)
        call expect(near(scores, b_scores), "a reader transforms")
        call prinax_diagnose(model, x, t2, q, components=2)
        call expect(near(t2, spread(1.5d0, 1, 4)) .and. near(q, spread(49d0, 1, 4)), &
                    "a reader is diagnosed")
        call prinax_project(model, x, scores)
        call expect(near(scores, b), "a reader is projected")
        call prinax_covariance(x, covariance)
        call expect(near(covariance, matmul(transpose(b), b)/3), "a reader has a covariance")
        call prinax_stream_create(stream, 3)
        call prinax_stream_push(stream, x)
        call prinax_stream_solve(stream, model)
        call expect_b(model, "a reader streams")
        call prinax_fit(model, prinax_real64_reader(read_b, [4, 3], resident=.true.))
        call expect_b(model, "a resident reader fits")

        call prinax_fit(model, prinax_real32_reader(read_b_transposed, [3, 4]), dim=2, &
                        scores=transposed)
        call expect(near(real(transpose(transposed), real64), b_scores, 1e-4), "dim applies")
        call prinax_fit(model, prinax_real64_reader(read_ramp, [2_int64, 999999_int64]), dim=2)
        call expect(near(model%means, [5d5, 1d6]), "blocks are placed by dim")

        call prinax_fit(model, prinax_real64_reader(read_and_fail, [4, 3]), stat=stat)
        call expect(stat == prinax_error_io, "a reader can fail")
        call prinax_fit(model, unmade, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "was not made")
    end subroutine

    subroutine progress_is_reported_and_can_cancel()
        type(prinax_model) :: model
        integer :: stat
        call prinax_fit(model, b, progress=go_on)
        call expect(reports > 0, "progress is reported")
        call prinax_fit(model, 2*b, progress=cancel, stat=stat)
        call expect(stat == prinax_error_cancelled, "progress can cancel")
        call expect_b(model, "a cancelled fit leaves the model as it was")
    end subroutine
end program
