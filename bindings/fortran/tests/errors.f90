program errors
    use, intrinsic :: ieee_arithmetic, only: ieee_quiet_nan, ieee_value
    use, intrinsic :: iso_fortran_env, only: int8
    use cases
    implicit none
    type(prinax_model) :: model, unfitted
    real(real64) :: x(4, 3), scores(4, 3)
    character(200) :: errmsg
    integer :: stat

    errmsg = "untouched"
    call prinax_fit(model, b, stat=stat, errmsg=errmsg)
    call expect_status(prinax_ok, "untouched")

    x = b
    x(3, 2) = ieee_value(1.0_real64, ieee_quiet_nan)
    if (command_argument_count() > 0) call prinax_fit(model, x) ! stops, for want of stat
    call prinax_fit(model, x, stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_data, "NaN at row 3, column 2")
    call expect_fields(prinax_reason_gap, "x", 3, 2)
    call prinax_fit(model, b*1e200_real64, stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_data, "overflow")
    call prinax_fit(model, b, components=4, stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_argument, "components is 4")
    call prinax_fit(model, b, scale_vector=[1d0, 0d0, 1d0], whiten=.true., stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_argument, "for column 2")
    call expect_fields(prinax_reason_out_of_range, "scale", 0, 2)
    call prinax_fit(model, b, components=1, fraction=0.5d0, stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_argument, "not both")
    call expect_fields(prinax_reason_other, "", 0, 0)
    call prinax_fit(model, b, eigensolver=7, stat=stat)
    call expect_fields(prinax_reason_out_of_range, "eigensolver", 0, 0)
    call prinax_fit(model, x(:0, :), stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_argument, "no rows")
    call prinax_fit(model, b, dim=3, stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_argument, "dim must be 1 or 2")
    call prinax_transform(model, b, scores(:, :2), stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_argument, "must be 4 x 3")
    call prinax_transform(unfitted, b, scores, stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_argument, "not been fitted")
    call prinax_load(model, "no such folder/model", stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_io, "no such folder/model")
    call prinax_from_bytes(model, [1_int8, 2_int8], stat=stat, errmsg=errmsg)
    call expect_status(prinax_error_format, "the buffer")
    call expect_b(model, "failures leave the model as it was")

contains

    subroutine expect_fields(reason, argument, row, column)
        integer, intent(in) :: reason, row, column
        character(*), intent(in) :: argument
        type(prinax_failure) :: failure
        failure = prinax_last_failure()
        call expect(failure%reason == reason .and. failure%argument == argument .and. &
                    failure%row == row .and. failure%column == column, "the fields of "//argument)
    end subroutine

    subroutine expect_status(status, words)
        integer, intent(in) :: status
        character(*), intent(in) :: words
        call expect_failure(stat, errmsg, status, words)
    end subroutine
end program
