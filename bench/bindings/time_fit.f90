! Prints the best time, in milliseconds, of the fit that time_fit.c describes.
program time_fit
    use, intrinsic :: iso_fortran_env, only: int64, real64
    use prinax
    implicit none
    integer, parameter :: rows = 100000, columns = 100, repeats = 30
    real(real64), allocatable :: x(:, :)
    type(prinax_model) :: model
    integer(int64) :: start, finish, rate, best
    integer :: i

    allocate (x(columns, rows))
    call random_init(repeatable=.true., image_distinct=.false.)
    call random_number(x)
    best = huge(best)
    do i = 1, repeats
        call system_clock(start, rate)
        call prinax_fit(model, x, dim=2)
        call system_clock(finish)
        best = min(best, finish - start)
    end do
    print "(f0.3)", 1000*real(best, real64)/real(rate, real64)
end program
