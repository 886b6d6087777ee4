! Prints the best times, in milliseconds, of the uses that time_calls.c describes.
program time_calls
    use, intrinsic :: iso_fortran_env, only: int64, real64
    use prinax
    implicit none
    integer, parameter :: rows = 100000, columns = 64, side = 250, times = 100, repeats = 5
    character(*), parameter :: uses(4) = [character(8) :: "rows", "batches", "field", "diagnose"]
    real(real64), allocatable, target :: x(:, :)
    real(real64), pointer :: field(:, :, :)
    type(prinax_model) :: model
    integer(int64) :: start, finish, rate, best
    integer :: i, repeat

    allocate (x(columns, rows))
    call random_init(repeatable=.true., image_distinct=.false.)
    call random_number(x)
    field(0:side + 1, 0:side + 1, 1:times) => x
    do i = 1, size(uses)
        best = huge(best)
        do repeat = 1, repeats
            call system_clock(start, rate)
            call run(uses(i))
            call system_clock(finish)
            best = min(best, finish - start)
        end do
        print "(a, 1x, f0.3)", trim(uses(i)), 1000*real(best, real64)/real(rate, real64)
    end do

contains

    subroutine run(name)
        character(*), intent(in) :: name
        type(prinax_stream) :: stream
        type(prinax_workspace) :: workspace
        type(prinax_model) :: patterns
        real(real64) :: t2, q
        integer :: row
        select case (name)
        case ("rows")
            call prinax_stream_create(stream, columns)
            do row = 1, rows
                call prinax_stream_push(stream, x(:, row))
            end do
            call prinax_stream_solve(stream, model, components=10)
        case ("batches")
            call prinax_stream_create(stream, columns)
            do row = 1, rows, 1000
                call prinax_stream_push(stream, x(:, row:row + 999), dim=2)
            end do
            call prinax_stream_solve(stream, model, components=10)
        case ("field")
            call prinax_fit(patterns, field(1:side, 1:side, :), components=10)
        case ("diagnose")
            do row = 1, rows
                call prinax_diagnose(model, x(:, row), t2, q, workspace=workspace)
            end do
        end select
    end subroutine
end program
