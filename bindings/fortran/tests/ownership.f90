! Run with a leak checker, this also shows that nothing leaks or is freed twice.
program ownership
    use cases
    implicit none

    call a_copy_outlives_its_original()
    call arrays_and_holders_of_models_copy()
    call a_workspace_serves_many_models()
    call copies_of_a_workspace_share_nothing()

contains

    function fitted(x) result(model)
        real(real64), intent(in) :: x(:, :)
        type(prinax_model) :: model
        call prinax_fit(model, x, column_names=["a", "b", "c"])
    end function

    subroutine a_copy_outlives_its_original()
        type(prinax_model) :: copy
        type(prinax_model), allocatable :: original, sourced
        original = fitted(2*b)
        original = fitted(b)
        copy = original
        allocate (sourced, source=original)
        call prinax_fit(original, 3*b)
        deallocate (original)
        copy = copy
        call expect_b(copy, "a copy survives self-assignment and its original")
        call expect_b(sourced, "a sourced copy survives its original")
        call expect_b(fitted(b), "a function result is a model")
    end subroutine

    subroutine arrays_and_holders_of_models_copy()
        type :: holder
            type(prinax_model) :: model
        end type
        type(holder) :: first, second
        type(prinax_model), allocatable :: models(:)
        type(prinax_model) :: pair(2)
        first%model = fitted(b)
        second = first
        call prinax_fit(first%model, 2*b)
        allocate (models, source=[first%model])
        models = [models, second%model]
        pair = models(2:1:-1)
        models = pair(1)
        call expect_b(pair(1), "an array of models grows and reverses")
        call expect_b(models(1), "a model spreads over an array")
    end subroutine

    subroutine a_workspace_serves_many_models()
        type(prinax_workspace) :: workspace
        type(prinax_model) :: plain, halving
        real(real64) :: scores(4, 3)
        integer :: i, stat
        call prinax_fit(plain, b, scores=scores, workspace=workspace)
        call expect(near(scores, b_scores), "a workspace fit gives scores")
        call prinax_fit(halving, b, scale_vector=[2d0, 2d0, 2d0], workspace=workspace)
        call prinax_fit(plain, b(:1, :), workspace=workspace, stat=stat)
        call expect(stat == prinax_error_argument, "a workspace fit can fail")
        call expect_b(plain, "a model outlives later fits in its workspace")
        do i = 1, 4
            call prinax_transform(plain, b(i:i, :), scores(i:i, :), workspace=workspace)
        end do
        call expect(near(scores, b_scores), "rows transform one by one")
        call prinax_transform(halving, b, scores, workspace=workspace)
        call expect(near(scores, b_scores/2), "a workspace notices another model")
    end subroutine

    subroutine copies_of_a_workspace_share_nothing()
        type(prinax_workspace), allocatable :: original, sourced
        type(prinax_workspace) :: several(2)
        type(prinax_model) :: model
        real(real64) :: scores(4, 3)
        allocate (original)
        call prinax_fit(model, b, workspace=original)
        call prinax_fit(model, b, workspace=several(1))
        call prinax_transform(model, b, scores, workspace=original)
        original = original
        several = original
        allocate (sourced, source=original)
        deallocate (original)
        call prinax_fit(model, b, workspace=several(2))
        call prinax_transform(model, b, scores, workspace=sourced)
        call expect(near(scores, b_scores), "copies of a workspace outlive it")
    end subroutine
end program
