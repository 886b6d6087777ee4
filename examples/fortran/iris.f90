! Prints the variance along each principal component of the iris measurements.
program iris
    use, intrinsic :: iso_fortran_env, only: real64
    use prinax
    implicit none
    real(real64) :: x(4, 150)
    type(prinax_model) :: model
    character(4096) :: path
    integer :: unit, j

    if (command_argument_count() /= 1) error stop "expected the path of iris.csv"
    call get_command_argument(1, path)
    open (newunit=unit, file=path, status="old", action="read")
    read (unit, *)
    read (unit, *) x
    close (unit)

    call prinax_fit(model, x, dim=2)
    print "(a)", "    variance ratio    cumulative"
    do j = 1, model%components
        print "('PC', i0, 3f9.6)", j, model%variances(j), model%ratios(j), &
            model%cumulative_ratios(j)
    end do
end program
