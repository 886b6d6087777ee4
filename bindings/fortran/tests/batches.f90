! Many small fits in one call.
program batches
    use, intrinsic :: ieee_arithmetic, only: ieee_is_nan
    use, intrinsic :: iso_fortran_env, only: int64
    use cases
    implicit none
    real(real64) :: x(4, 3, 2), variances(3, 2), axes(3, 3, 2), means(3, 2), scores(4, 3, 2)
    integer :: ranks(2), statuses(2), failures, first, stat
    character(200) :: errmsg

    x(:, :, 1) = b
    x(:, :, 2) = 2*b + 5
    call prinax_fit_batch(x, variances=variances, axes=axes, means=means, scores=scores, &
                          ranks=ranks)
    call expect(near(variances(:, 2), 4*b_variances) .and. near(axes(:, :, 2), b_axes) .and. &
                near([means], [0, 0, 0, 5, 5, 5]*1.0_real64) .and. all(ranks == 3) .and. &
                near(scores(:, :, 2), 2*b_scores), "a stack")

    sections: block
        real(real32) :: wide(5, 8, 4), projection(3, 4, 2)
        wide = -1
        wide(2:4, ::2, 4) = real(transpose(b), real32)
        wide(2:4, ::2, 1) = real(transpose(2*b), real32)
        call prinax_fit_batch(wide(2:4, ::2, 4:1:-3), projection=projection, components=1, dim=2)
        call expect(near(real(projection(:, :, 2), real64), &
                         2*matmul(b_axes(:, :1), transpose(b_scores(:, :1))), 1e-6), &
                    "a section, with observations along dimension 2")
    end block sections

    lists: block
        integer :: index(5, 2)
        real(real64) :: listed_scores(5, 3)
        index = reshape([0, 4, 3, 2, 1, 0, 1, 1, 2, 2], [5, 2])
        call prinax_fit_batch(b, index(2:, :), variances=variances, ranks=ranks)
        call expect(near(variances(:, 1), b_variances) .and. all(ranks == [3, 1]), "an index")
        call prinax_fit_batch(b, index, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, &
                            "the index 0, at place 1 of problem 1")

        call prinax_fit_batch(b, int([1, 2, 3, 4, 2], int64), int([1, 5, 6], int64), &
                              scores=listed_scores, statuses=statuses, failures=failures, &
                              first_failure=first)
        call expect(near(listed_scores(:4, :), b_scores) .and. ieee_is_nan(listed_scores(5, 1)) &
                    .and. failures == 1 .and. first == 2 .and. &
                    all(statuses == [prinax_ok, prinax_error_argument]), "a bad list is counted")
        call prinax_fit_batch(b, [1, 2, 3, 4, 2], [1, 5, 6], stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_data, "the first is problem 2")
    end block lists

    call prinax_fit_batch(x(:, :, :0), axes=axes(:, :, :0), failures=failures)
    call expect(failures == 0, "an empty batch")
    call prinax_fit_batch(b, stat=stat, errmsg=errmsg)
    call expect_failure(stat, errmsg, prinax_error_argument, "give x(:, :, :)")
    call prinax_fit_batch(x, ranks=ranks(:1), stat=stat, errmsg=errmsg)
    call expect_failure(stat, errmsg, prinax_error_argument, "ranks has 1 values, but needs 2")
end program
