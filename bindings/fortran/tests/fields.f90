! Each field here is two patterns times the first two scores of B. Its halo is NaN.
program fields
    use, intrinsic :: ieee_arithmetic, only: ieee_quiet_nan, ieee_value
    use cases
    implicit none
    real(real64) :: axes(4, 3, 2, 2), field(4, 3, 2, 4), nan
    integer :: i, t

    nan = ieee_value(1.0_real64, ieee_quiet_nan)
    axes(:, :, :, 1) = reshape([(i, i=1, 24)], [4, 3, 2])/70.0_real64
    axes(:, :, :, 2) = reshape([(49 - 3*i, i=1, 24)], [4, 3, 2])/sqrt(13524.0_real64)
    do t = 1, 4
        field(:, :, :, t) = 5 + b_scores(t, 1)*axes(:, :, :, 1) + b_scores(t, 2)*axes(:, :, :, 2)
    end do

    call every_section_gives_the_patterns()
    call surfaces_of_either_kind_do_too()
    call weights_have_the_shape_of_the_grid()
    call a_field_of_many_blocks_is_read_whole()

contains

    subroutine expect_field(x, behaviour)
        real(real64), intent(in) :: x(:, :, :, :)
        character(*), intent(in) :: behaviour
        type(prinax_model) :: model
        type(prinax_stream) :: stream
        real(real64) :: patterns(0:5, 3, 2, 2), scores(4, 2), transposed(2, 4), t2(4), &
            restored(4, 3, 2, 4)
        integer :: route
        do route = prinax_route_auto, prinax_route_svd
            call prinax_fit(model, x, components=2, route=route, scores=scores)
            call prinax_copy_axes(model, patterns(1:4, :, :, :))
            call expect(near([patterns(1:4, :, :, :)], [axes]) .and. &
                        near(scores, b_scores(:, :2)), behaviour//" fits")
        end do
        call prinax_transform(model, x, transposed, dim=2)
        call expect(near(transpose(transposed), b_scores(:, :2)), behaviour//" transforms")
        call prinax_diagnose(model, x, t2=t2)
        call expect(near(t2, spread(1.5_real64, 1, 4)), behaviour//" is diagnosed")
        call prinax_inverse_transform(model, scores, restored)
        call expect(near([restored], [field]), behaviour//" is restored")
        call prinax_stream_create(stream, 24)
        call prinax_stream_push(stream, x(:, :, :, :1))
        call prinax_stream_push(stream, x(:, :, :, 2:))
        call prinax_stream_solve(stream, model, components=2)
        call expect(near([model%axes], [axes]), behaviour//" streams")
    end subroutine

    subroutine every_section_gives_the_patterns()
        real(real64) :: whole(0:8, 0:4, 0:3, 8), stack(4, 3, 3, 4)
        call expect_field(field, "a contiguous field")
        whole = nan
        whole(1:4, 1:3, 1:2, 1:4) = field
        call expect_field(whole(1:4, 1:3, 1:2, 1:4), "a field with a halo")
        whole = nan
        whole(7:1:-2, 3:1:-1, 0:3:3, 8:1:-2) = field
        call expect_field(whole(7:1:-2, 3:1:-1, 0:3:3, 8:1:-2), "a strided and reversed field")
        stack = nan
        stack(:, :, 1:3:2, :) = field
        call expect_field(stack(:, :, 1:3:2, :), "every other level")
    end subroutine

    subroutine surfaces_of_either_kind_do_too()
        type(prinax_model) :: model
        real(real32) :: whole(9, 7, 4), patterns(4, 6, 2)
        real(real64) :: line(2, 24, 4)
        integer :: step
        do step = 1, 2
            whole = real(nan, real32)
            whole(2:1 + 4*step:step, :6, :) = reshape(real(field, real32), [4, 6, 4])
            call prinax_fit(model, whole(2:1 + 4*step:step, :6, :), components=2)
            call prinax_copy_axes(model, patterns)
            call expect(near(real([patterns], real64), [axes], 1e-5), "a real32 surface fits")
        end do
        line = nan
        line(2, :, :) = reshape(field, [24, 4])
        call prinax_fit(model, line(2:2, :, :), components=2)
        call expect(near([model%axes], [axes]), "a surface one point wide fits")
    end subroutine

    subroutine weights_have_the_shape_of_the_grid()
        type(prinax_model) :: model
        real(real64) :: x(5, 7, 4), weights(4, 7), patterns(4, 7, 2)
        character(200) :: errmsg
        integer :: stat
        x = nan
        x(:4, :6, :) = reshape(field, [4, 6, 4])
        weights = 2
        weights(:, 7) = 0
        call prinax_fit(model, x(:4, :, :), components=2, column_weights=weights)
        call prinax_data_axes(model, patterns)
        call expect(near(model%singular_values, [84d0, 56d0]) .and. &
                    near([patterns(:, :6, :)], [axes/2]) .and. &
                    near([patterns(:, 7, :)], spread(0d0, 1, 8)), "a grid weighs and masks")
        call prinax_fit(model, x(:4, :, :), column_weights=transpose(weights), stat=stat, &
                        errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "shape of the field's grid")
        call prinax_fit(model, x(:4, :, :), stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_data, "row 1, column 25")
        call prinax_fit(model, x(:4, :, :0), stat=stat, errmsg=errmsg)
        call expect_failure(stat, errmsg, prinax_error_argument, "no rows")
    end subroutine

    ! Blocks of a few MiB start and end within the lines of this grid.
    subroutine a_field_of_many_blocks_is_read_whole()
        integer, parameter :: nx = 701, ny = 499
        type(prinax_model) :: model
        real(real64), allocatable :: x(:, :, :), ramp(:)
        allocate (x(0:nx + 1, ny, 4), source=nan)
        allocate (ramp(nx*ny))
        do i = 1, size(ramp)
            ramp(i) = i
        end do
        do t = 1, 4
            x(1:nx, :, t) = b_scores(t, 1)*reshape(ramp, [nx, ny])
        end do
        call prinax_fit(model, x(1:nx, :, :), components=1)
        call expect(near(model%axes(:, 1), ramp/norm2(ramp)), "a large field is read whole")
    end subroutine
end program
