program narrow
    use, intrinsic :: iso_fortran_env, only: int8, int16, int32, int64
    use cases
    implicit none
    type(prinax_model) :: model

    call integers_pass_as_they_are()
    call type_names_the_bits_that_integers_hold()
    call a_type_of_another_width_is_refused()

contains

    subroutine integers_pass_as_they_are()
        integer(int8) :: x(6, 8)
        real(real32) :: short_scores(3, 4)
        real(real64) :: scores(4, 3), rows(4, 3)
        x = 99
        x(5:1:-2, 2::2) = int(transpose(b), int8)
        call prinax_fit(model, x(5:1:-2, 2::2), dim=2, scores=short_scores)
        call expect_b(model, "an int8 section fits")
        call expect(model%type == prinax_int8, "the model knows int8")
        call expect(near(real(short_scores, real64), transpose(b_scores), 1e-5), "real32 scores")
        call prinax_fit(model, int(b, int16), scores=scores)
        call expect(model%type == prinax_int16 .and. near(scores, b_scores), "int16 fits")
        call prinax_fit(model, int(b, int64))
        call expect_b(model, "int64 fits")
        call prinax_fit(model, int(b, int32))
        call expect_b(model, "int32 fits")
        call expect(model%type == prinax_int32, "the model knows int32")
        call prinax_inverse_transform(model, int(b_scores, int32), rows)
        call expect(near(rows, b), "scores may be integers")
    end subroutine

    subroutine type_names_the_bits_that_integers_hold()
        integer, parameter :: binary16(4, 3) = reshape([ &
            17920, 19904, 18816, 17920, -15104, 20032, -13184, 15360, -13120, 17920, -13120, &
            -13248], [4, 3], order=[2, 1])
        integer(int32) :: binary32(4, 3)
        real(real64) :: rows(4, 3)

        ! As signed integers, the values from half the range up wrap round.
        call prinax_fit(model, int(b - sign(128d0, b), int8), type=prinax_uint8)
        call expect(model%type == prinax_uint8 .and. near(model%variances, b_variances) .and. &
                    near(model%means, [128d0, 128d0, 128d0]), "uint8")
        call expect_every_call_reads(int(b - sign(32768d0, b), int16), prinax_uint16, 32768d0)

        binary32 = reshape(transfer(real(b, real32), [0_int32]), [4, 3])
        call expect_every_call_reads(int(shifta(binary32, 16), int16), prinax_bfloat16, 0d0)
        call expect_every_call_reads(int(binary16, int16), prinax_float16, 0d0)
        call prinax_fit(model, b)
        call prinax_inverse_transform(model, int(binary16, int16), rows, type=prinax_float16)
        call expect(near(rows, matmul(b, transpose(b_axes))), "scores may be half floats")
    end subroutine

    ! x holds B + mean.
    subroutine expect_every_call_reads(x, type, mean)
        integer(int16), intent(in) :: x(:, :)
        integer, intent(in) :: type
        real(real64), intent(in) :: mean
        real(real64) :: rows(4, 3), matrix(3, 3), values(4)
        call prinax_fit(model, x, type=type)
        call expect(model%type == type .and. near(model%variances, b_variances), "fit")
        call prinax_transform(model, x, rows, type=type)
        call expect(near(rows, b_scores), "transform")
        call prinax_project(model, x, rows, type=type)
        call expect(near(rows, b + mean), "project")
        call prinax_covariance(x, matrix, type=type)
        call expect(near(matrix, matmul(transpose(b), b)/3), "covariance")
        call prinax_fit(model, x, components=1, type=type)
        call prinax_log_likelihood(model, x, values, type=type)
        call expect(near(values, spread(-12.165972176d0, 1, 4), 1e-9), "log_likelihood")
    end subroutine

    subroutine a_type_of_another_width_is_refused()
        integer :: stats(3)
        call prinax_fit(model, int(b, int8), type=prinax_float16, stat=stats(1))
        call prinax_fit(model, int(b, int16), type=prinax_uint8, stat=stats(2))
        call prinax_fit(model, real(b, real32), type=prinax_float64, stat=stats(3))
        call expect(all(stats == prinax_error_argument), "type must suit the array")
    end subroutine
end program
