! Split rows: each rank has some snapshots of a whole wave, and all get the same model.
program rows
    use, intrinsic :: iso_fortran_env, only: real64
    use mpi_f08
    use prinax
    use prinax_mpi
    implicit none
    integer, parameter :: times = 100, points = 16 ! on each rank
    real(real64), parameter :: turn = 2*acos(-1.0_real64)
    real(real64) :: wave(points, times), s(points), t
    type(prinax_model) :: model
    integer :: provided, rank, ranks, i

    call MPI_Init_thread(MPI_THREAD_FUNNELED, provided)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    s = [(turn*i/points, i=1, points)]
    do i = 1, times
        t = turn*(rank*times + i)/(ranks*times)
        wave(:, i) = 3*cos(t)*sin(s) + sin(t)*sin(2*s)
    end do

    call prinax_mpi_fit(MPI_COMM_WORLD, prinax_split_rows, model, wave, components=2, dim=2)
    if (rank == 0) print "(a, 2f9.6)", "ratios", model%ratios
    call MPI_Finalize()
end program
