! Matrices whose PCA is known in closed form, and the checks that compare with it.
module cases
    use, intrinsic :: iso_fortran_env, only: real32, real64
    use prinax
    implicit none

    real(real64), parameter :: b(4, 3) = reshape( &
        [6, 23, 11, 6, -5, 25, -18, 1, -19, 6, -19, -17], [4, 3], order=[2, 1])
    real(real64), parameter :: b_axes(3, 3) = &
        reshape([2, 3, 6, -3, 6, -2, 6, 2, -3], [3, 3])/7.0_real64
    real(real64), parameter :: b_scores(4, 3) = reshape( &
        [21, 14, 7, 21, -14, -7, -21, 14, -7, -21, -14, 7], [4, 3], order=[2, 1])
    real(real64), parameter :: b_variances(3) = [42, 28, 14]**2/3.0_real64

    interface near
        module procedure near_vector, near_matrix
    end interface

contains

    subroutine expect(condition, behaviour)
        logical, intent(in) :: condition
        character(*), intent(in) :: behaviour
        if (.not. condition) error stop "failed: "//behaviour
    end subroutine

    pure logical function near_vector(actual, expected, tolerance) result(near)
        real(real64), intent(in) :: actual(:), expected(:)
        real, intent(in), optional :: tolerance
        real(real64) :: bound
        bound = 1e-12_real64
        if (present(tolerance)) bound = tolerance
        near = size(actual) == size(expected)
        if (near) near = all(abs(actual - expected) <= bound*max(1.0_real64, abs(expected)))
    end function

    pure logical function near_matrix(actual, expected, tolerance) result(near)
        real(real64), intent(in) :: actual(:, :), expected(:, :)
        real, intent(in), optional :: tolerance
        near = all(shape(actual) == shape(expected)) .and. &
               near_vector([actual], [expected], tolerance)
    end function

    subroutine expect_failure(stat, errmsg, status, words)
        integer, intent(in) :: stat, status
        character(*), intent(in) :: errmsg, words
        call expect(stat == status .and. index(errmsg, words) > 0, words//", in: "//trim(errmsg))
    end subroutine

    ! Checks both what the model shows and what it computes.
    subroutine expect_b(model, behaviour, tolerance)
        type(prinax_model), intent(in) :: model
        character(*), intent(in) :: behaviour
        real, intent(in), optional :: tolerance
        real(real64) :: scores(4, 3)
        call prinax_transform(model, b, scores)
        call expect(near(model%variances, b_variances, tolerance) .and. &
                    near(model%axes, b_axes, tolerance) .and. near(scores, b_scores, tolerance), &
                    behaviour)
    end subroutine
end module
