module cancelling
    use, intrinsic :: iso_fortran_env, only: real64
    implicit none
contains
    logical function never(pass, done)
        integer, intent(in) :: pass
        real(real64), intent(in) :: done
        never = pass < 0 .and. done < 0
    end function
end module

program statistics
    use, intrinsic :: iso_fortran_env, only: int16
    use cancelling, only: never
    use cases
    implicit none
    character(200) :: errmsg
    integer :: stat

    call row_weights_repeat_rows()
    call gaps_are_dropped_or_imputed()
    call gaps_are_filled()
    call rules_find_two_factors_above_noise()
    call models_come_from_matrices()
    call diagnostics_have_their_closed_forms()
    call an_affine_offset_undoes_a_shift()
    call limits_are_quantiles()
    call varimax_finds_simple_structure()
    call expect(len(prinax_blas()) > 0, "the library names its BLAS")
    call expect(prinax_default_threads() >= 1, "the library counts its threads")

contains

    subroutine row_weights_repeat_rows()
        type(prinax_model) :: model
        real(real64) :: repeated(7, 3), expected(3, 3), covariance(3, 3)
        repeated = b([1, 2, 2, 3, 4, 4, 4], :)
        repeated = repeated - spread(sum(repeated, 1)/7, 1, 7)
        expected = matmul(transpose(repeated), repeated)/6
        call prinax_fit(model, b, row_weights=[1d0, 2d0, 1d0, 3d0])
        call prinax_model_covariance(model, covariance)
        call expect(near(covariance, expected), "row weights repeat rows")
        call prinax_covariance(b, covariance, row_weights=[1d0, 2d0, 1d0, 3d0], &
                               column_weights=[2d0, 2d0, 2d0])
        call expect(near(covariance, 4*expected), "a covariance takes weights")
        call expect(model%whole_columns == 3 .and. model%first_column == 1, "a model is whole")
    end subroutine

    subroutine gaps_are_dropped_or_imputed()
        real(real64), parameter :: fill = 9.97e36_real64
        type(prinax_model) :: model
        real(real32) :: x(5, 3)
        real(real64) :: line(20, 3)
        integer :: i
        x(:4, :) = real(b, real32)
        x(5, :) = [1.0, 9.97e36, 1.0]
        call prinax_fit(model, x, missing=prinax_missing_drop, fill_value=fill)
        call expect_b(model, "a row with a fill value is dropped", 1e-4)
        call expect(model%dropped_rows == 1 .and. model%missing == prinax_missing_drop .and. &
                    near([model%fill_value], [fill], 1e-6), "a model knows its gaps")
        do i = 1, 20
            line(i, :) = i*b_axes(:, 1)
        end do
        line(4, 2) = fill
        call prinax_fit(model, line, components=1, missing=prinax_missing_impute, fill_value=fill)
        call expect(near(model%variances, [35d0], 1e-4), "imputation recovers a line")
        call prinax_fit(model, line, components=1, missing=prinax_missing_impute, fill_value=fill, &
                        iterations=1, stat=stat)
        call expect(stat == prinax_error_solver, "imputation can run out of iterations")
    end subroutine

    subroutine gaps_are_filled()
        type(prinax_model) :: model
        real(real64) :: row(1, 3), completed(1, 3)
        call prinax_fit(model, b, fill_value=-1d0)
        row(1, :) = [-1, -1, 349]
        call prinax_set_progress(never)
        call prinax_impute(model, row, completed, stat=stat)
        call expect(stat == prinax_error_cancelled, "filling gaps can be cancelled")
        call prinax_set_progress()
        call prinax_impute(model, row, completed)
        call expect(near(completed(1, :), [114d0, 108d0, 349d0]), "gaps get their conditional mean")
    end subroutine

    subroutine rules_find_two_factors_above_noise()
        type(prinax_model) :: model
        real(real64) :: x(400, 12), factors(400, 2)
        integer :: rule
        call random_init(repeatable=.true., image_distinct=.false.)
        call random_number(x)
        call random_number(factors)
        x(:, :6) = x(:, :6) + 3*spread(factors(:, 1), 2, 6)
        x(:, 7:) = x(:, 7:) + 2*spread(factors(:, 2), 2, 6)
        do rule = prinax_rule_mle, prinax_rule_gavish_donoho
            call prinax_fit(model, x, rule=rule, seed=7)
            call expect(model%components == 2, "a rule finds two factors")
        end do
        call prinax_fit(model, x, components=1, rule=prinax_rule_mle, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "not both")
    end subroutine

    subroutine models_come_from_matrices()
        type(prinax_model) :: model, built
        real(real64) :: scores(4, 2)
        call prinax_fit_covariance(model, matmul(transpose(b), b)/3, 4)
        call expect_b(model, "a covariance matrix gives the fit")
        call prinax_fit_covariance(model, real(matmul(transpose(b), b)/4, real32), 4, &
                                   means=[1d0, 2d0, 3d0], ddof=0, components=1)
        call expect(near([model%means, model%variances], [1d0, 2d0, 3d0, 441d0], 1e-5), &
                    "it takes means and keywords")
        call prinax_model_create(built, b_axes(:, :2), b_variances(:2), model%rows, dim=2, &
                                 total_variance=sum(b_variances), means=[1d0, 1d0, 1d0], &
                                 scales=[2d0, 2d0, 2d0])
        call prinax_transform(built, 2*b + 1, scores)
        call expect(near(scores, b_scores(:, :2)) .and. near(built%ratios, [9d0, 4d0]/14), &
                    "parts make a model")
        call prinax_model_create(built, b_axes, b_variances(:2), 4, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "variances has 2 values")
    end subroutine

    subroutine diagnostics_have_their_closed_forms()
        type(prinax_model) :: model
        type(prinax_workspace) :: workspace
        real(real64) :: t2(4), q(4), scores(4, 2), parts(4, 3), axes(2, 3)
        real(real32) :: narrow(4)
        integer :: i
        call prinax_fit(model, b, components=2)
        call prinax_diagnose(model, b, t2, q, scores)
        call expect(near([t2, q, scores], [spread(1.5d0, 1, 4), spread(49d0, 1, 4), &
                                          [b_scores(:, :2)]]), "T-squared is 1.5 and Q is 49")
        call prinax_diagnose(model, nint(b, int16), narrow)
        call expect(near(real(narrow, real64), t2, 1e-6), "integers give either kind")
        call prinax_diagnose(model, b, q=q, components=1)
        call expect(near(q, spread(245d0, 1, 4)), "Q comes alone")
        do i = 1, 4
            call prinax_diagnose(model, b(i, :), t2(1), q(1), components=1, workspace=workspace)
            call prinax_transform(model, b(i, :), scores(1, :), workspace=workspace)
            call expect(near([t2(1), q(1), scores(1, :)], [0.75d0, 245d0, b_scores(i, :2)]), &
                        "one observation is a vector")
        end do
        call prinax_contributions(model, b, prinax_share_t2, parts)
        call expect(near(sum(parts, 2), spread(1.5d0, 1, 4)), "parts sum to T-squared")
        call prinax_contributions(model, b, prinax_share_q, parts)
        call expect(near(parts(1, :), [36d0, 4d0, 9d0]), "parts of Q are squared residuals")
        call prinax_contributions(model, b, prinax_share_cos2, scores)
        call expect(near(scores(1, :), [9d0, 4d0]/14), "cos2 is a share of a row")
        call prinax_contributions(model, b, prinax_share_rows, scores)
        call expect(near([scores], spread(0.25d0, 1, 8)), "the rows contribute equally")
        call prinax_correlations(model, axes)
        call expect(near(axes(1, :), [6, 9, 18]/sqrt([108d0, 229d0, 349d0])), "correlations")
    end subroutine

    ! With 2 and 2 degrees of freedom, F's quantile is c/(1 - c). In a large sample Q is 49 times a
    ! chi-squared, whose quantile Jackson and Mudholkar put at (7/9 + 1.645 sqrt(2)/3)**3 = 3.747.
    subroutine an_affine_offset_undoes_a_shift()
        type(prinax_model) :: model
        real(real64) :: matrix(3, 2), offset(2)
        call prinax_fit(model, b + spread(14*b_axes(:, 1), 1, 4), ddof=0, whiten=.true.)
        call prinax_as_affine(model, matrix, offset, whiten=.false., dim=2)
        call expect(near(matrix, b_axes(:, :2)) .and. near(offset, [-14d0, 0d0]), "an affine map")
        call prinax_as_affine(model, matrix, offset, dim=2)
        call expect(near(offset, [-14d0/21, 0d0]), "an affine map whitens as fitted")
        call prinax_as_affine(model, matrix, offset(:1), dim=2, stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "offset")
    end subroutine

    subroutine limits_are_quantiles()
        type(prinax_model) :: model
        real(real64) :: limit, errors(3)
        call prinax_fit(model, b)
        call prinax_t2_limit(model, 0.95_real64, limit, components=2)
        call expect(near([limit], [3.75d0*19], 1e-9), "the limit of T-squared")
        call prinax_t2_limit(model, 0.9_real64, limit, components=1, fitted=.true.)
        call expect(near([limit], [2.25d0*0.81d0], 1e-9), "the limit of T-squared for fitted rows")
        call prinax_q_limit(model, 0.9_real64, limit, components=2, fitted=.true.)
        call expect(near([limit], [147*0.81d0], 1e-8), "the limit of Q for fitted rows")
        call prinax_variance_errors(model, errors, samples=8d0)
        call expect(near(errors, b_variances/2), "North's errors")
        call prinax_variance_errors(model, errors(:2), stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "errors has 2 values")
        call prinax_fit(model, b, row_weights=spread(1d6, 1, 4))
        call prinax_q_limit(model, 0.95_real64, limit, components=2)
        call expect(near([limit/49], [3.747d0], 3e-4), "the limit of Q")
    end subroutine

    ! Two factors of equal variance on separate columns, which any rotation of the axes describes.
    subroutine varimax_finds_simple_structure()
        real(real64), parameter :: simple(4, 2) = reshape([8, 6, 0, 0, 0, 0, 6, 8], [4, 2])/10d0
        type(prinax_model) :: model
        real(real64) :: axes(4, 2), rotation(2, 2), patterns(2, 4), grids(2, 2, 2), variances(2), &
            scores(2, 2)
        axes = matmul(simple, reshape([8, 6, -6, 8], [2, 2])/10d0)
        call prinax_model_create(model, axes, [4d0, 4d0], 10, dim=2)
        call prinax_varimax(model, rotation, patterns, variances)
        call expect(near(maxval(abs(patterns), 1), 2*sum(simple, 2), 1e-6) .and. &
                    near(variances, [4d0, 4d0]), "varimax finds the factors")
        call expect(near(2*matmul(axes, rotation), transpose(patterns)), "the rotation gives them")
        call prinax_transform_rotated(model, patterns, rotation, scores)
        call expect(near([scores], [1d0, 0d0, 0d0, 1d0]), "each pattern scores 1 on itself")
        call prinax_varimax(model, rotation, grids, normalize=.false.)
        call expect(near([maxval(abs(grids), 3)], 2*sum(simple, 2), 1e-6), "patterns are grids")
    end subroutine
end program
